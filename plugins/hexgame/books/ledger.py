"""Each unit as a phase found it and left it. Moves apart, a difference that nothing explains is a finding."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.actions import Explanation, PhaseActions
from vassal_umpire.plugins.hexgame.books.exchanges import Exchange, exchanges, is_stronger
from vassal_umpire.plugins.hexgame.books.housekeeping import Allowances
from vassal_umpire.plugins.hexgame.turns.absences import Absence, Way
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit, is_reduced

REMOVED, RESTORED, ARRIVED = "unit-removed", "unit-restored", "unit-arrived"
_WHY_RESTORED = facts.players("what let it be rebuilt")
_WHY_ARRIVED = facts.players("what let it enter then")


class Entry(NamedTuple):
    unit: Unit  # on the map
    time: int
    summary: str  # for a list of its like
    verdict: Verdict


class _Casualty(NamedTuple):
    phase: Phase
    explanation: Explanation | None


class Ledger:
    """Phases are entered in order."""

    def __init__(self, absences: Sequence[Absence]) -> None:
        self._returns = {(each.after.id, each.back): each for each in absences if each.way is not Way.REDRAWN}
        self._redrawn = {id: each for each in absences if each.way is Way.REDRAWN for id in _ids(each)}
        self._concealments = [each for each in absences if each.way is Way.CONCEALED]
        self._casualties: dict[str, _Casualty] = {}  # each unit's latest loss

    def enter(self, actions: PhaseActions) -> Iterator[Entry]:
        phase, allowed = actions.phase, Allowances(actions)
        every = exchanges(phase, actions.explained)
        exchanged = {unit.id: each for each in every for unit in (*each.gone, *each.come)}
        for changes in phase.changes_by_unit.values():
            logged = phase.since_the_last_gap(changes)
            for run in _up_to_and_after_combat(logged, actions):
                if not all(change.is_move for change in run):
                    yield from self._of_unit(actions, allowed, run, exchanged.get(run[0].unit.id))
        for each in self._concealments:
            if phase.start < each.back <= phase.end and is_stronger([each.after], [each.before]):
                yield from self._restored(allowed, each.before, each.after, each.back)

    def _of_unit(
        self, actions: PhaseActions, allowed: Allowances, changes: Sequence[UnitChange], exchange: Exchange | None
    ) -> Iterator[Entry]:
        phase, first = actions.phase, changes[0]
        last = next(change for change in reversed(changes) if not change.is_move)
        before = first.before if first.origin else None
        after = changes[-1].after if changes[-1].destination else None
        explanation = next((actions.explained[c] for c in changes if not c.is_move and c in actions.explained), None)
        if before and not exchange and _is_a_casualty(before, after, last, explanation):
            self._casualties[before.id] = _Casualty(phase, explanation)
        if explanation or self._is_only_redrawn(first.unit, phase):
            return
        if exchange and not (before and after):
            yield from self._exchanged(allowed, exchange, first.unit, last.time)
        elif before and after:
            yield from self._turned_over(allowed, before, after, last.time)
        elif before:
            yield from _departed(allowed, last)
        elif after:
            yield from self._arrived(allowed, first, after)

    def _is_only_redrawn(self, unit: Unit, phase: Phase) -> bool:
        """The movement rule judges where it went."""
        absence = self._redrawn.get(unit.id)
        return absence is not None and phase.start < absence.left and absence.back <= phase.end

    def _exchanged(self, allowed: Allowances, exchange: Exchange, unit: Unit, time: int) -> Iterator[Entry]:
        """It is told once, of the first counter that came."""
        new, old = exchange.come[0], exchange.gone[0]
        if unit.id != new.id or exchange.is_like_for_like:
            return
        summary = f"{listing(exchange.gone)} in {old.place} made way for {listing(exchange.come)}"
        if exchange.is_a_conversion:
            yield from self._gained(allowed, old, new._replace(place=old.place), time, summary)
        elif exchange.is_a_loss or not allowed.phase.is_own(old):
            yield from _lost(allowed, old, time, summary)

    def _turned_over(self, allowed: Allowances, before: Unit, after: Unit, time: int) -> Iterator[Entry]:
        if is_stronger([after], [before]):
            yield from self._restored(allowed, before, after, time)
        elif is_reduced(before, after):
            yield from _lost(allowed, before, time, f"{before} lost a step in {before.place}")
        elif before.profile is not after.profile and not allowed.phase.is_own(before):
            yield from _lost(allowed, before, time, f"{before} was turned over in {before.place}")

    def _restored(self, allowed: Allowances, before: Unit, after: Unit, time: int) -> Iterator[Entry]:
        summary = f"{before} in {after.place} was turned to its stronger side, {after.profile.ratings}"
        return self._gained(allowed, before, after, time, summary)

    def _gained(self, allowed: Allowances, before: Unit, after: Unit, time: int, summary: str) -> Iterator[Entry]:
        verdict = self._of_a_comeback(allowed.phase, before, summary)
        if verdict is None and not allowed.allows("rebuilding", after, time):
            verdict = Verdict(RESTORED, f"{summary}, {allowed.when(after)}.", missing=(_WHY_RESTORED,))
        if verdict and verdict.rule:
            yield Entry(after, time, summary, verdict)

    def _arrived(self, allowed: Allowances, arrival: UnitChange, unit: Unit) -> Iterator[Entry]:
        absence = self._returns.get((unit.id, arrival.time)) or self._redrawn.get(unit.id)
        source = "the dead pile" if arrival.before and arrival.before.is_dead else "off the map"
        summary = f"{unit} came from {source} to {unit.place}"
        if absence and is_stronger([unit], [absence.before]):
            yield from self._restored(allowed, absence.before, unit, arrival.time)
        elif absence and (verdict := self._of_a_comeback(allowed.phase, absence.before, summary)):
            yield from [Entry(unit, arrival.time, summary, verdict)] if verdict.rule else ()
        elif not allowed.allows_arrival(arrival):
            message = f"{summary} {allowed.when(unit)}."
            yield Entry(unit, arrival.time, summary, Verdict(ARRIVED, message, missing=(_WHY_ARRIVED,)))

    def _of_a_comeback(self, phase: Phase, unit: Unit, summary: str) -> Verdict | None:
        """None unless it undoes a loss that the unit took in this player turn."""
        casualty = self._casualties.get(unit.id)
        if casualty is None or casualty.phase not in phase.player_turn():
            return None
        if casualty.explanation in (None, Explanation.FAULTY_ATTACK):
            return LEGAL  # the loss has a finding, and this puts it right
        verdict = Verdict(RESTORED, f"{summary}, though it took that loss in the same player turn.")
        is_proved = casualty.explanation is Explanation.RESULT and phase.span.turn and phase.is_certain
        return verdict if is_proved and casualty.phase.is_certain else verdict.doubted(_WHY_RESTORED)


def _up_to_and_after_combat(changes: Sequence[UnitChange], actions: PhaseActions) -> list[Sequence[UnitChange]]:
    """A result explains nothing that happens to the unit after it."""
    ends = [index for index, change in enumerate(changes, 1) if not change.is_move and change in actions.explained]
    return [changes[: ends[-1]], changes[ends[-1] :]] if ends else [changes]


def _ids(absence: Absence) -> tuple[str, str]:
    return absence.before.id, absence.after.id


def _is_a_casualty(before: Unit, after: Unit | None, last: UnitChange, explanation: Explanation | None) -> bool:
    if after:
        return is_reduced(before, after)
    return explanation is not None or last.after is None or last.after.is_dead


def _departed(allowed: Allowances, departure: UnitChange) -> Iterator[Entry]:
    unit, is_boxed = departure.unit, departure.after is not None and not departure.after.is_dead
    if not (is_boxed and allowed.allows("withdrawals", unit, departure.time)):
        yield from _lost(allowed, unit, departure.time, f"{unit} was taken from {departure.origin}")


def _lost(allowed: Allowances, unit: Unit, time: int, summary: str) -> Iterator[Entry]:
    if not allowed.allows_loss(unit, time):
        yield without_combat(unit, time, REMOVED, summary)


def without_combat(piece: Unit, time: int, rule: str, summary: str) -> Entry:
    verdict = Verdict(rule, f"{summary}, and no combat accounts for it.", missing=(facts.WHY_REMOVED,))
    return Entry(piece, time, summary, verdict)
