"""The stacking limit of a hex. Every rule that needs one asks here."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from vassal_umpire.api import Case, Fact, Place
from vassal_umpire.core.errors import unknown
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.europa import facts, rulebook
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.field.terrain import Terrain
from vassal_umpire.plugins.europa.stacks.points import PointLimit
from vassal_umpire.plugins.europa.stacks.slots import TAKES, Limit, Slot, SlotLimit
from vassal_umpire.plugins.europa.turns.dates import Date, date

KINDS = ("regular", "mountain", "arctic")
ARCTIC = Fact("setting", "arctic", "write arctic = false if the map has no Arctic hexes, or list them in terrain.csv")
_MOST_ROOM = 50
_BEFORE_FIRE_IN_THE_EAST = ("drang-nach-osten", "case-white", "marita-merkur", "fall-of-france")


class Possible(NamedTuple):
    """A limit that may be the one in force, and the fact that would tell."""

    limit: Limit
    fact: Fact | None = None


class Limits(NamedTuple):
    possible: tuple[Possible, ...]  # the loosest first; none if there is no limit

    def may_fit(self, units: Sequence[Unit]) -> bool:
        return not self.possible or any(each.limit.fits(units) for each in self.possible)

    def broken(self, units: Sequence[Unit]) -> list[Possible]:
        return [each for each in self.possible if not each.limit.fits(units)]

    def doubts(self, units: Sequence[Unit]) -> tuple[Fact, ...]:
        """What it would take to know whether a stack that breaks some of the limits is legal."""
        broken = self.broken(units)
        if not broken:
            return ()
        own = [each.fact for each in broken if each.fact]
        return tuple(dict.fromkeys(own[:1] or [each.fact for each in self.possible if each.fact]))


class Stacking:
    def __init__(self, case: Case, terrain: Terrain) -> None:
        self._case = case
        self._terrain = terrain
        self.in_play = "stacking" in case.plugins
        name = case.settings["stacking.edition"] or case.game
        edition = rulebook.data("games")[name].get("stacking", name)
        self._rule = _edition(edition) if edition else {}
        self.by_attackers_hex = edition in _BEFORE_FIRE_IN_THE_EAST
        self.title = rulebook.data("games")[edition]["title"] if edition else ""
        for kind in KINDS:
            if (stated := case.settings[f"stacking.{kind}"]) is not None:
                self._rule = {key: value for key, value in self._rule.items() if not key.startswith(kind)}
                self._rule[kind] = stated
                self.title = ""
        if self.in_play and "regular" not in self._rule and "limits" not in self._rule:
            raise case.settings.error(
                "stacking.regular", "must be stated in this game, as in regular = 3 under [stacking]"
            )
        self._slots = {
            key: SlotLimit(key.partition("-")[0].replace("arctic", "Arctic"), self._read_slots(key, self._rule[key]))
            for kind in KINDS
            for key in (kind, f"{kind}-strict")
            if key in self._rule
        }
        if "reduced-without-army" in self._rule:
            self._slots["reduced"] = SlotLimit("reduced", self._slots["mountain"].slots)

    @property
    def needs_sizes(self) -> bool:
        """Whether any limit tells divisions from smaller units."""
        return not self._slots or any(slot.takes != "any" for limit in self._slots.values() for slot in limit.slots)

    def limits(self, place: Place, units: Sequence[Unit], others: Sequence[Unit], turn: Date | None) -> Limits:
        """The limits that a hex may set on some units. `others` are the markers and unknown pieces with them."""
        if not self.in_play or not units:
            return Limits(())
        found = self._by_slots(place, units, others) if "regular" in self._rule else self._by_points(place, units, turn)
        return self._case.decide("europa_limits", Limits(tuple(found)), place=place, units=units)

    def _by_slots(self, place: Place, units: Sequence[Unit], others: Sequence[Unit]) -> Iterator[Possible]:
        arctic, features = self._terrain.is_arctic(place), self._terrain.of(place)
        if arctic and "arctic" in self._slots:
            yield from self._readings("arctic")
            return
        mountain, why = (None, facts.terrain(place)) if features is None else ("mountain" in features, None)
        tighter = "mountain"
        if not mountain and all(unit.profile.nation == self._rule.get("reduced-without-army", "") for unit in units):
            hidden = [other for other in others if other.profile.is_unknown]
            if not any(other.profile.marker == "army" for other in others):
                mountain, why = (None, facts.counter(hidden[0])) if hidden else (True, None)
                tighter = "reduced"
        elif mountain is None and "mountain" not in (self._terrain.likely(place) or {"mountain"}):
            mountain = False  # learned terrain can only clear a stack here; it never convicts one
        if not mountain or "mountain" not in self._slots:
            yield from self._readings("regular")
        if mountain is not False:
            yield from self._readings(tighter, why)
        if arctic is not False:
            yield from self._readings("arctic", None if arctic else ARCTIC)

    def _readings(self, kind: str, fact: Fact | None = None) -> Iterator[Possible]:
        if kind in self._slots:
            yield Possible(self._slots[kind], fact)
        if f"{kind}-strict" in self._slots:
            doubt = Fact(
                "setting", f"stacking.{kind}", f"{self._rule[kind + '-doubt']}; state the limit in umpire.toml"
            )
            yield Possible(self._slots[f"{kind}-strict"], fact or doubt)

    def _by_points(self, place: Place, units: Sequence[Unit], turn: Date | None) -> Iterator[Possible]:
        rule, features, arctic = self._rule, self._terrain.of(place), self._terrain.is_arctic(place)
        side = next((unit.side for unit in units if unit.side in rule["limits"]), None)
        dated = [
            (date(since), room)
            for each in ([side] if side else rule["limits"])
            for since, room in rule["limits"][each].items()
        ]
        rooms: dict[float, Fact | None] = {room: facts.TURN if side else facts.counter(units[0]) for _, room in dated}
        if turn and side:
            rooms = {max([room for since, room in dated if since <= turn] or [dated[0][1]]): None}
        may_be_city = features is None or any("city" in feature for feature in features)
        if side != "Axis" and (may_be_city or "fortress" in (features or ())):
            full, partial = rule["full-city"], rule["partial-city"]
            if features and "major city" in features:
                rooms = {full: None}
            elif features and features & {"partial city", "fortress"}:
                rooms = {max(room, partial): fact for room, fact in rooms.items()}
            elif features is None or "city" in features:
                rooms = {full: None} | {room: fact or facts.terrain(place) for room, fact in rooms.items()}
        if not arctic or may_be_city:  # an Arctic city's own limit is printed on the map
            for room in sorted(rooms, reverse=True):
                name = f"{room}-point" + (f" ({turn})" if turn else "")
                yield Possible(PointLimit(name, room, rule, strict=False), rooms[room])
            reading = facts.players("whether a panzer division of under 10 factors counts 2 points or 3")
            yield Possible(PointLimit(name, room, rule, strict=True), rooms[room] or reading)
        if arctic is not False:
            why = ARCTIC if not arctic else facts.players(f"the limit printed at {place}") if may_be_city else None
            yield Possible(PointLimit("Arctic", rule["arctic-points"], rule, strict=False, arctic=True), why)

    def _read_slots(self, kind: str, stated: object) -> list[Slot]:
        key, settings = f"stacking.{kind}", self._case.settings
        entries = stated if isinstance(stated, list) else [stated if isinstance(stated, dict) else {"units": stated}]
        slots = []
        for entry in entries:
            if not isinstance(entry, dict) or ("units" in entry) == ("res" in entry) or len(entries) > 4:
                raise settings.error(key, 'must be a number, or up to four slots such as { takes = "any", units = 3 }')
            for name in sorted(entry.keys() - {"takes", "units", "res", "or-division"}):
                raise unknown(f"key in {key}", name, ("takes", "units", "res", "or-division"), settings.source)
            takes = settings.choose(key, fold(str(entry.get("takes", "any"))), TAKES)
            room = settings.number(key, entry.get("units", entry.get("res")))
            if room > _MOST_ROOM:
                raise settings.error(key, f"may have room for {_MOST_ROOM} at most; disable stacking for no limit")
            slots.append(Slot(takes, room, "res" in entry, bool(entry.get("or-division"))))
        return slots


@cache
def _edition(name: str) -> dict[str, Any]:
    own: dict[str, Any] = rulebook.data("stacking")[name]
    return _edition(own["like"]) | own if "like" in own else own
