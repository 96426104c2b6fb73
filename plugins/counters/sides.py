"""Which side a nation, a piece or a player's word belongs to."""

from collections.abc import Iterable, Mapping

from vassal_umpire.api import Case
from vassal_umpire.core.timeline.calendar import Date, date
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.counters import notation
from vassal_umpire.plugins.counters.notation import BLOCS

_ONLOOKERS = {"solitaire", "solo", "referee", "moderator", "umpire", "observer", "spectator", "both"}


class Sides:
    def __init__(self, case: Case, fixed: Mapping[str, str], may_be_another_war: bool) -> None:
        self._of = _usual_sides()
        self._fixed: dict[str, str] = dict(fixed)  # whatever tab a piece is under
        self._spellings: dict[str, str] = {}
        seats = _players_seats(case)
        blocs = {self._of.get(notation.read(seat).nation or "") for seat in seats} - {None}
        if may_be_another_war and len(seats) > 1 and len(blocs) < len(BLOCS):
            self._of = {}  # another war, in which the French and the British need not be allies
        seats_are_the_blocs = blocs and self._of
        self._seats = {} if seats_are_the_blocs else {seat: self.named(seat) for seat in seats}
        self._stated = {_nation(name): self.named(str(side)) for name, side in case.settings["sides"].items()}
        self._fixed |= self._stated

    def named(self, side: str) -> str:
        """One spelling for each side, however the settings or the roster write it."""
        clue = notation.read(side)
        known = None if clue.unsure and len(notation.words(side)) > 1 else self._of.get(clue.nation or "")
        return known or self._spellings.setdefault(fold(side).removesuffix("s"), side)

    def stated_nation(self, texts: Iterable[str]) -> str | None:
        """The name under [sides] that one of a piece's texts has."""
        return _find(self._stated, texts)

    def of(self, nation: str | None, filed_under: str | None = None, texts: Iterable[str] = ()) -> str | None:
        side = self._fixed.get(nation or "") or self._fixed.get(filed_under or "") or self._of.get(filed_under or "")
        return side or self._of.get(nation or "") or self._seats.get(_find(self._seats, texts) or "")

    def in_text(self, text: str) -> str | None:
        """The side that a name such as 'Soviet player' stands for."""
        sides = dict.fromkeys((*self._of.values(), *self._seats.values(), *self._stated.values()))
        return _find(sides, (text,)) or self.of(notation.read(text).nation)

    def may_have_changed(self, nation: str | None, turn: Date | None) -> bool:
        since = notation.WORDS["changes-sides"].get(nation) if self._of else None
        return bool(since) and nation not in self._stated and (turn is None or turn >= date(since or ""))


def _usual_sides() -> dict[str, str]:
    return {nation: side for side, nations in notation.WORDS["sides"].items() for nation in nations}


def _players_seats(case: Case) -> list[str]:
    return [seat for seat in case.module.sides if fold(seat) and _ONLOOKERS.isdisjoint(notation.words(seat))]


def _nation(name: str) -> str:
    return notation.read(name).nation or name


def _find(names: Iterable[str], texts: Iterable[str]) -> str | None:
    """The name in the first text that has just one of them."""
    wanted = {name: _phrase(name) for name in names}
    if not wanted:
        return None
    for text in texts:
        phrase = _phrase(text)
        if len(found := [name for name, own in wanted.items() if own in phrase]) == 1:
            return found[0]
    return None


def _phrase(text: str) -> str:
    words = "".join(each if each.isalnum() else " " for each in notation.spaced(text)).split()
    return f" {' '.join(word.removesuffix('s') for word in words)} "
