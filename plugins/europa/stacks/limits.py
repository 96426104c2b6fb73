"""The limits that may hold in one hex: by its terrain, the Arctic, the date and the armies there."""

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Place
from vassal_umpire.core.timeline.calendar import Date, date
from vassal_umpire.plugins.europa.arctic import ARCTIC, is_arctic
from vassal_umpire.plugins.europa.stacks.editions import stacking_rule
from vassal_umpire.plugins.europa.stacks.points import ArcticPoints, StackingPoints
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.game import hexgame
from vassal_umpire.plugins.hexgame.stacks.limits import Limits, Possible
from vassal_umpire.plugins.hexgame.units import Unit

_WEAK_PANZERS = facts.players("whether a panzer division of under 10 factors counts 2 points or 3")

Rooms = dict[float, Fact | None]  # each limit in points that may hold, with the fact that would tell


class HexLimits:
    def __init__(self, case: Case) -> None:
        self._game = hexgame(case)
        rule = case.shared(stacking_rule)
        if not rule.is_stated:
            raise case.settings.error(
                "stacking.regular", "must be stated in this game, as in regular = 3 under [stacking]"
            )
        self._rule, self._slots = rule.entries, rule.slots

    def of(self, place: Place, units: Sequence[Unit], others: Sequence[Unit], turn: Date | None) -> Limits:
        by_slots = "regular" in self._slots
        return Limits(tuple(self._by_slots(place, units, others) if by_slots else self._by_points(place, units, turn)))

    def _by_slots(self, place: Place, units: Sequence[Unit], others: Sequence[Unit]) -> Iterator[Possible]:
        arctic = is_arctic(self._game, place)
        if arctic and "arctic" in self._slots:
            yield from self._readings("arctic")
            return
        tighter, doubt = self._tighter_limit(place, units, others)
        if tighter is None or doubt or "mountain" not in self._slots:
            yield from self._readings("regular")
        if tighter:
            yield from self._readings(tighter, doubt)
        if arctic is not False:
            yield from self._readings("arctic", None if arctic else ARCTIC)

    def _tighter_limit(
        self, place: Place, units: Sequence[Unit], others: Sequence[Unit]
    ) -> tuple[str | None, Fact | None]:
        """The one that holds in place of the regular limit, or may hold, with the fact that would tell."""
        terrain = self._game.terrain
        features = terrain.of(place)
        if features and "mountain" in features:
            return "mountain", None
        needs_an_army = all(unit.profile.nation == self._rule.get("reduced-without-army", "") for unit in units)
        if needs_an_army and not any(other.profile.marker == "army" for other in others):
            hidden = [other for other in others if other.profile.is_unknown]
            return "reduced", facts.counter(hidden[0]) if hidden else None
        # Learned terrain can only clear a stack here; it never convicts one.
        may_be_mountain = features is None and (needs_an_army or "mountain" in (terrain.likely(place) or {"mountain"}))
        return ("mountain", facts.terrain(place)) if may_be_mountain else (None, None)

    def _readings(self, kind: str, fact: Fact | None = None) -> Iterator[Possible]:
        if kind in self._slots:
            yield Possible(self._slots[kind], fact)
        if f"{kind}-strict" in self._slots:
            how = f"{self._rule[f'{kind}-doubt']}; state the limit in umpire.toml"
            yield Possible(self._slots[f"{kind}-strict"], fact or Fact("setting", f"stacking.{kind}", how))

    def _by_points(self, place: Place, units: Sequence[Unit], turn: Date | None) -> Iterator[Possible]:
        features, arctic = self._game.terrain.of(place), is_arctic(self._game, place)
        side = next((unit.side for unit in units if unit.side in self._rule["limits"]), None)
        rooms = self._by_date(side, turn, facts.TURN if side else facts.counter(units[0]))
        if side != "Axis":
            rooms = self._in_a_city(rooms, place)
        may_be_a_city = features is None or any("city" in feature for feature in features)
        if not arctic or may_be_a_city:  # an Arctic city's own limit is printed on the map
            yield from self._readings_in_points(rooms, turn)
        if arctic is None:
            yield Possible(ArcticPoints(self._rule), ARCTIC)
        elif arctic:
            printed = facts.players(f"the limit printed at {place}") if may_be_a_city else None
            yield Possible(ArcticPoints(self._rule), printed)

    def _by_date(self, side: str | None, turn: Date | None, unknown: Fact) -> Rooms:
        limits = self._rule["limits"]
        if not (side and turn):
            return {room: unknown for each in ([side] if side else limits) for room in limits[each].values()}
        reached = [room for since, room in limits[side].items() if date(since) <= turn]
        return {max(reached, default=min(limits[side].values())): None}

    def _in_a_city(self, rooms: Rooms, place: Place) -> Rooms:
        features, full = self._game.terrain.of(place), self._rule["full-city"]
        if features and "major city" in features:
            return {full: None}
        if features and any(feature == "partial city" or feature.startswith("fort") for feature in features):
            return {max(room, self._rule["partial-city"]): fact for room, fact in rooms.items()}
        if features is None or "city" in features:
            return {full: None} | {room: fact or facts.terrain(place) for room, fact in rooms.items()}
        return rooms

    def _readings_in_points(self, rooms: Rooms, turn: Date | None) -> Iterator[Possible]:
        def limit(room: float, strict: bool) -> StackingPoints:
            return StackingPoints(f"{room}-point ({turn})" if turn else f"{room}-point", room, self._rule, strict)

        for room in sorted(rooms, reverse=True):
            yield Possible(limit(room, strict=False), rooms[room])
        yield Possible(limit(min(rooms), strict=True), rooms[min(rooms)] or _WEAK_PANZERS)
