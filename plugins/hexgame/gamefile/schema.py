"""What a game file may say. docs/game-files.md is the manual."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

ALL = "all"  # the class that every unit is in

UnitClass = Annotated[str, Meta(title="a class of units")]  # a key of [classes], or "all"; "" for no unit
Amount = Annotated[float, Meta(ge=0, le=1000)]
Hexes = Annotated[int, Meta(ge=0, le=6)]
Steps = Annotated[int, Meta(ge=0, le=9)]
Words = tuple[str, ...]
Role = Literal["attacker", "defender"]
Housekeeping = Literal[
    "stacks", "own losses", "enemy losses", "starvation", "withdrawals", "arrivals", "arrivals from boxes", "rebuilding"
]


class Section(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class Selector(Section, frozen=True):
    """Units that have one of the values of each attribute that is given."""

    nations: Words = ()
    sides: Words = ()
    sizes: Words = ()
    types: Words = ()
    classes: Words = ()  # all of these, each defined above it
    unless: Words = ()  # and none of these
    unless_types: Words = ()


class Counters(Section, frozen=True):
    read_from: Literal["names", "sheet"] = "names"
    need_ratings: bool = True  # else any piece that the module calls a unit is one
    columns: dict[str, str | Words] = {}  # of the module author's sheet
    nations: dict[str, Words] = {}  # by side, as that sheet writes them
    air_types: Words = ()
    markers: dict[str, Words] = {}  # for each kind of marker, the sheet's types or the pieces' names
    spellings: dict[str, Words] = {}  # for a type, what else the players call it


class StepLosses(Section, frozen=True):
    remnant: UnitClass = ""  # what is left of a unit before it is eliminated
    leave_a_remnant: UnitClass = ""
    expendable: UnitClass = ""  # used up in play, so they may leave the map at any time


class PhaseOfPlay(Section, frozen=True):
    name: str
    words: Words = ()
    move: UnitClass = ""
    attack: UnitClass = ""
    by: Literal["player", "opponent", "anyone"] = "player"
    only_for: str = ""  # the one side whose turns have it
    leave_contact: bool = True  # whether a unit that begins next to the enemy may move
    defender_only: bool = False  # only the defender's part of a result applies
    one_defender: bool = False  # an attack may pick one unit out of a stack
    overruns: bool = False  # the game's own code accounts for the enemy's losses
    unchecked: tuple[Housekeeping, ...] = ()
    rule: Literal["restricted-movement", "exploitation-unit"] = (
        "restricted-movement"  # that a unit breaks by moving when it may not
    )


class TerrainRules(Section, frozen=True):
    chart: str = ""  # a table beside the game file
    table: str = ""  # of the map's hexes, where the game ships with one
    roads: Words = ("road",)
    hexsides: Words = ("river",)  # that have a row of their own in the chart
    water: Words = ("sea", "lake")  # hexes or hexsides
    bridges: dict[str, str] = {}  # each replaces what else is on its hexside; its cost is the other's if it has none
    tags: Words = ()  # that stand beside a hex's terrain
    off_field: Words = ()  # a unit in such a hex is waiting to come on
    markers: Words = ()  # a piece of such a name is a marker, and not the terrain of its hex
    forts: Words = ()  # the kinds of marker that stay until their hex is taken
    spellings: dict[str, str] = {}


class WeatherRules(Section, frozen=True):
    kinds: Words = ()  # besides clear
    freezing: Words = ()
    freezes: Words = ()  # the terrain that may freeze
    zones: dict[str, str] = {}  # a tag that puts a hex in a weather zone
    worst_die: int = 0  # the most that weather which nobody stated can take from a roll


class Column(Section, frozen=True):
    """Of the terrain chart. A unit uses the first that takes it."""

    name: str
    units: UnitClass = ALL
    optional: bool = False
    like: str = ""  # the column that stands in for its blank cells
    spellings: Words = ()


class Crossing(Section, frozen=True):
    units: UnitClass
    hexsides: Words
    cost_as: str


class Closed(Section, frozen=True):
    terrain: str
    column: str
    weathers: Words


class FasterMode(Section, frozen=True):
    """A way of moving whose conditions are not known, so that a move which needs it is a doubt."""

    name: str
    times: Amount
    units: UnitClass = ALL


class Movement(Section, frozen=True):
    citation: str = ""
    columns: tuple[Column, ...] = (Column("other"),)
    one_hex_always: bool = False
    leaving_an_overstack: Amount = 0
    crossings: tuple[Crossing, ...] = ()
    closed: tuple[Closed, ...] = ()
    faster: tuple[FasterMode, ...] = ()
    by_rail: UnitClass = ""
    rail_has_a_rate: bool = True
    by_sea: UnitClass = ""
    by_air: UnitClass = ""
    by_parachute: UnitClass = ""


class ZonesOfControl(Section, frozen=True):
    citation: str = ""
    kind: Literal["cost", "stop"] = "cost"
    units: UnitClass = ""
    terrain: Words = ()  # any unit that stands on it has a zone of control


class Stacking(Section, frozen=True):
    citation: str = ""
    counted_in: Literal["units", "points"] | None = None  # None where the game's own code gives the limits
    limit: Amount | None = None  # None if the players must state it
    land_on_the_enemy: UnitClass = ""  # so that they may share his hex until they have fought
    perhaps: Amount | None = None  # up to this, a stack over the limit is only a doubt


class Effect(Section, frozen=True):
    """What one code of the combat table does."""

    side: Role | None = None  # in a table of two-part results, the part says
    eliminated: bool = False
    remnants: bool = True  # whether eliminated units leave one
    share: Amount = 0  # of its printed strength
    exchange: Amount = 0  # the weaker side is eliminated, and the other loses this share of its strength
    steps: Steps = 0  # from any of its units
    steps_each: Steps = 0
    retreat: Hexes = 0
    advance: Hexes = 0
    variant: bool = False  # only a house rule's table has it


class StrengthFactor(Section, frozen=True):
    name: str
    side: Role
    times: Amount
    units: UnitClass = ALL
    terrain: Words = ()  # of the defender's hex
    across: Words = ()
    marker: str = ""  # in the defender's hex
    perhaps: bool = False  # the files do not show whether it applies


class DieBonus(Section, frozen=True):
    """The attacker may add up to so much."""

    name: str
    die: Annotated[int, Meta(ge=1, le=9)]
    together: tuple[UnitClass, ...] = ()  # attackers of each of these classes, in one hex
    each_marker: str = ""  # in the defender's hex


class Combat(Section, frozen=True):
    citation: str = ""
    table: str = ""
    two_part: bool = False  # cells are attacker/defender
    below_table: str = ""
    results: dict[str, Effect] = {}
    no_effect: dict[str, str] = {}  # other names for the result that does nothing
    marks: str = ""  # that a house rule's table may put after a result
    each_step_from: UnitClass = ALL  # that must lose `steps-each`; other units may
    advance: Hexes = 0  # into an emptied hex, whatever the result says
    advance_ends_in: Words = ()
    unbridged: Words = ()  # hexsides that no retreat or advance may cross
    ranged: bool = False  # a unit may attack from as far as its counter's range
    long_range: UnitClass = ""  # that may be able to attack from two hexes away
    once_a_phase: bool = False  # no hex is attacked twice, and no unit attacks twice
    stacking_limit_of: Role | None = None  # whose hex limits how many attack from each hex
    odds_may_be_lower: bool = False
    rounding_unknown: bool = False
    roll_may_be_skipped: bool = False  # when every result destroys the defender
    factors: tuple[StrengthFactor, ...] = ()
    bonuses: tuple[DieBonus, ...] = ()
    support_words: Words = ()
    defensive_support_words: Words = ()
    overrun_words: Words = ()


class Retreats(Section, frozen=True):
    citation: str = ""
    avoid: tuple[Literal["full", "zoc", "enemy"], ...] = ()  # from the least bad to the worst
    unsure: str = ""  # what is not known of the rule; with it, a wrong retreat is only a doubt


class GameRules(Section, frozen=True):
    title: str
    aliases: Words = ()
    without: Words = ()  # plugins that are off in this game
    not_checked: Words = ()
    citations: dict[str, str] = {}  # for a kind of finding, where its section's citation does not fit
    sides: Words = ()  # in the order of their turns; the module's own if there are none
    calendar: Literal["half-months", "any"] = "any"
    counters: Counters = field(default_factory=Counters)
    classes: dict[str, Selector | tuple[Selector, ...]] = {}
    steps: StepLosses = field(default_factory=StepLosses)
    phases: Annotated[tuple[PhaseOfPlay, ...], Meta(min_length=1, max_length=30)] = (PhaseOfPlay("movement", move=ALL),)
    terrain: TerrainRules = field(default_factory=TerrainRules)
    weather: WeatherRules = field(default_factory=WeatherRules)
    stacking: Stacking = field(default_factory=Stacking)
    movement: Movement = field(default_factory=Movement)
    zoc: ZonesOfControl = field(default_factory=ZonesOfControl)
    combat: Combat = field(default_factory=Combat)
    retreat: Retreats = field(default_factory=Retreats)
