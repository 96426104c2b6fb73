"""A hex game as it is set up for one case: its rules, its counters and its map."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from vassal_umpire.api import Case, Fact, Place
from vassal_umpire.core.timeline.calendar import Date
from vassal_umpire.core.verdict import Assume
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.gamefile.codes import ResultCodes
from vassal_umpire.plugins.hexgame.gamefile.loading import GameFile
from vassal_umpire.plugins.hexgame.map.chart import Chart
from vassal_umpire.plugins.hexgame.map.costs import Country, MoveCosts
from vassal_umpire.plugins.hexgame.map.terrain import Terrain
from vassal_umpire.plugins.hexgame.map.weather import Weather
from vassal_umpire.plugins.hexgame.stacks.limits import NO_LIMIT, Limits, PointLimit, Possible, UnitLimit
from vassal_umpire.plugins.hexgame.units import CounterReader, Profile, Unit

T = TypeVar("T")


class Setup(NamedTuple):
    """What the plugin that provides a game hands to the engine."""

    file: GameFile
    counters: CounterReader
    family: str = ""  # that its house rules' decisions are named after
    settings_notes: str = ""  # for a new umpire.toml
    stacks_by_size: bool = False  # so that a unit of unknown size is not fully checked


def setup(case: Case) -> Setup:
    return case.shared(_asked_for_setup)


def _asked_for_setup(case: Case) -> Setup:
    found: Setup = case.ask("hexgame_setup")
    return found


class HexGame:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.setup = setup(case)
        self.file, self.rules, self.counters = self.setup.file, self.setup.file.rules, self.setup.counters
        self.codes = ResultCodes(self.rules.combat)
        self.chart = case.shared(chart_of)
        self.terrain = Terrain(case, self.file, self.chart)
        self.weather = Weather(case, self.rules, self.terrain)
        self._country = Country(self.rules, self.chart, self.terrain, self.weather, self.is_in_play)
        self._off_field = frozenset(self.rules.terrain.off_field)
        self._costs: dict[object, MoveCosts] = {}
        self._costs_by_profile: dict[object, MoveCosts] = {}

    @cached_property
    def which_phase(self) -> Fact:
        return facts.phases(self.rules)

    def house_rules(self, decision: str, value: T, **about: object) -> T:
        """The standard answer to a decision, as the house rules in play change it."""
        family = self.setup.family
        return self.case.decide(f"{family}_{decision}", value, **about) if family else value

    def citation(self, rule: str, section: str) -> str:
        """For a finding. `section` is the citation of the part of the rules that it comes under."""
        return self.rules.citations.get(rule, section)

    def is_in_play(self, place: Place) -> bool:
        if self.case.roles.of(place) != "play":
            return False
        return not self._off_field or self._off_field.isdisjoint(self.terrain.of(place) or ())

    def costs(self, unit: Profile, turn: Date | None, assume: Assume, mode: type[MoveCosts] = MoveCosts) -> MoveCosts:
        asked = (unit, turn, assume, mode)
        if asked not in self._costs_by_profile:
            own = [each for each in self.rules.movement.crossings if each.units in unit.classes]
            crossed_as = {hexside: each.cost_as for each in own for hexside in each.hexsides}
            key = (unit.column, tuple(own), self.weather.season(turn), assume, mode)
            if key not in self._costs:
                self._costs[key] = mode(self._country, unit.column, crossed_as, turn, assume)
            self._costs_by_profile[asked] = self._costs[key]
        return self._costs_by_profile[asked]

    def limits(self, place: Place, units: Sequence[Unit], others: Sequence[Unit], turn: Date | None) -> Limits:
        """The stacking limits that a hex may set on some units. `others` are the markers and unknown pieces there."""
        if not units or "stacking" not in self.case.plugins:
            return NO_LIMIT
        own = self.case.decide("hexgame_limits", self.plain_limit, place=place, units=units, others=others, turn=turn)
        return self.house_rules("limits", own, place=place, units=units)

    @cached_property
    def plain_limit(self) -> Limits:
        """The one in the game file or the settings."""
        rule, settings = self.rules.stacking, self.case.settings
        if rule.counted_in is None:
            return NO_LIMIT
        stated = settings["stacking.regular"]
        room = rule.limit if stated is None else settings.number("stacking.regular", stated)
        if room is None:
            raise settings.error("stacking.regular", "must be stated in this game, as in regular = 3 under [stacking]")
        if stated is not None or rule.perhaps is None:
            return Limits((Possible(self._limit_of(room)),))
        unsure = facts.setting("stacking.regular", figure(room))
        return Limits((Possible(self._limit_of(room, rule.perhaps)), Possible(self._limit_of(room), unsure)))

    def _limit_of(self, room: float, tolerated: float = 0) -> PointLimit:
        if self.rules.stacking.counted_in == "points":
            return PointLimit(f"{figure(room)}-point", room, tolerated)
        return UnitLimit("regular", room, tolerated)


def chart_of(case: Case) -> Chart:
    file = setup(case).file
    name = file.rules.terrain.chart
    return Chart(file.rules, file.table(name), case.table("chart", "chart.csv") if name else None)


def hexgame(case: Case) -> HexGame:
    return case.shared(HexGame)
