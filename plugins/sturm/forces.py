"""Steps, one version of a designation at a time, and blocks that may not be rebuilt."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Piece, Step
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.phases import Phase
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.whereabouts import ELIMINATED, IN_PLAY, Where, whereabouts

_ONE_UNIT = Fact("players", "whether these are versions of one unit", "give them designations in sturm.blocks")
_WITHDRAWN = Fact("players", "whether it was eliminated or only withdrawn", "accept the finding if withdrawn")


class _Shown(NamedTuple):
    """A block whose face can be read, on the map or off it."""

    piece: Piece
    block: Block
    where: Where

    @property
    def id(self) -> str:
        return self.piece.id

    @property
    def name(self) -> str:
        return self.block.name


def check(case: Case) -> Iterator[Finding]:
    phases = case.shared(Campaign).phases
    reported = set()
    for phase in phases:
        if phase.steps or phase is phases[-1]:
            for finding in _at_the_end_of(case, phase):
                key = (finding.rule, frozenset(finding.pieces))
                if key not in reported:
                    reported.add(key)
                    yield finding
    losses = _Losses(case)
    for phase in phases:
        if phase.kind is not PhaseKind.SETUP:
            yield from losses.rebuilt_in(phase)


def _at_the_end_of(case: Case, phase: Phase) -> Iterator[Finding]:
    """An upgrade has both versions out for a moment, so only the end of a phase counts."""
    blocks = [shown for piece in phase.closing.values() if (shown := _shown(case, piece)) and not shown.block.is_decoy]
    for shown in blocks:
        if shown.where is Where.MAP and not (verdict := _steps(shown)).is_legal:
            yield _finding(verdict, [shown], phase, "3.3")
    yield from _versions(phase, blocks)


def _shown(case: Case, piece: Piece | None) -> _Shown | None:
    if piece and piece.face and (block := case.shared(Campaign).read(piece.face)):
        return _Shown(piece, block, whereabouts(case, piece))
    return None


def _finding(verdict: Verdict, blocks: Sequence[_Shown], phase: Phase, section: str) -> Finding:
    step, piece = _last_touched(phase, blocks)
    return verdict.finding(piece.place, step, blocks, charts.cite(section))


def _last_touched(phase: Phase, blocks: Sequence[_Shown]) -> tuple[Step | None, Piece]:
    """The last step of the phase to change one of the blocks, and that block as the step left it."""
    ids = {shown.id for shown in blocks}
    for step in reversed(phase.steps):
        for event in reversed(step.changes):
            if event.after and event.after.id in ids:
                return step, event.after
    return None, blocks[0].piece


def _steps(shown: _Shown) -> Verdict:
    name, steps = shown.name, shown.block.steps
    if steps is None:
        return LEGAL
    most = min(shown.block.full_strength or charts.MOST_STEPS, charts.MOST_STEPS)
    if steps > most:
        return Verdict("step-limit", f"{name} has {count(steps, 'step')}, but it can have {most} at most.")
    if steps == 0:
        return Verdict("step-limit", f"{name} has no steps left, but is still on the map.")
    return LEGAL


def _versions(phase: Phase, blocks: Sequence[_Shown]) -> Iterator[Finding]:
    versions: dict[tuple[str, str], list[_Shown]] = {}
    for shown in blocks:
        if shown.block.nation and shown.block.designation and shown.where in IN_PLAY:
            versions.setdefault((shown.block.nation, shown.block.designation), []).append(shown)
    for (nation, designation), alike in versions.items():
        if len(alike) == 1:
            continue
        where = listing(f"{shown.name} in {shown.piece.spot.label}" for shown in alike)
        verdict = Verdict(
            "two-versions", f"{nation} has {len(alike)} blocks designated {designation} in play: {where}."
        )
        # A first infantry army and a first tank army may both be labelled 1, and so may a first Canadian army.
        if len({(shown.block.type, shown.block.epithet) for shown in alike}) == len(alike):
            verdict = verdict.doubted(_ONE_UNIT)
        same_mistake = tuple(("unit-duplicated", shown.piece.place) for shown in alike)
        yield _finding(verdict, alike, phase, "3.6")._replace(explains=same_mistake)


class _Losses:
    """Follows the blocks that leave play. One that is taken off and put back within a phase is a change of mind."""

    def __init__(self, case: Case) -> None:
        self._case = case
        self._surely_eliminated: dict[str, bool] = {}  # by the id of each piece that was lost
        self._fell_in_battle: dict[str, Phase] = {}  # by the id and by the name of each block
        self._deleted: set[str] = set()  # the names of blocks that left the table

    def rebuilt_in(self, phase: Phase) -> Iterator[Finding]:
        for departure in phase.departures:
            if departure.to in ELIMINATED and phase.may_have_fought(departure.unit):
                self._fell_in_battle |= dict.fromkeys((departure.unit.id, departure.unit.name), phase)
        for old, new in _changed_in_sight(phase):
            was, now = whereabouts(self._case, old), whereabouts(self._case, new)
            shown = _shown(self._case, new or old)
            if old and (was is Where.DEAD_PILE or (was is Where.MAP and now in (Where.DEAD_PILE, Where.POOL))):
                self._surely_eliminated[old.id] = Where.DEAD_PILE in (was, now)
            if shown and shown.block.rebuildable is False:
                yield from self._follow_black_cost(phase, shown, was, now)

    def _follow_black_cost(self, phase: Phase, shown: _Shown, was: Where, now: Where) -> Iterator[Finding]:
        if now is Where.GONE and was in (Where.MAP, Where.DEAD_PILE):
            self._deleted.add(shown.name)
        if now not in IN_PLAY or now is was:
            return
        # Only a designation shows that a new piece is the block that was deleted.
        made_anew = was is Where.GONE and shown.block.designation is not None and shown.name in self._deleted
        # Putting it in the pool may be only tidying up, but taking it out again is not.
        fell = self._fell_in_battle.pop(shown.name if made_anew else shown.id, None) if now is Where.MAP else None
        rebuilt = fell is not None and (phase.kind is PhaseKind.PRODUCTION or not phase.shares_player_turn(fell))
        if shown.id in self._surely_eliminated or made_anew or fell:
            where = "on the map" if now is Where.MAP else "in the force pool"
            message = f"{shown.name} has a black cost and may not be rebuilt, but it is back {where}."
            missing = () if self._surely_eliminated.pop(shown.id, False) or rebuilt else (_WITHDRAWN,)
            finding = _finding(Verdict("rebuilt-unit", message, missing=missing), [shown], phase, "3.4")
            yield finding._replace(explains=(("unexplained-arrival", finding.place),))


def _changed_in_sight(phase: Phase) -> Iterator[tuple[Piece | None, Piece | None]]:
    """Each piece that the phase changed, before and after, unless it was invisible at either end."""
    for id in {**phase.opening, **phase.closing}:
        old, new = phase.opening.get(id), phase.closing.get(id)
        if old is not new and not any(piece and piece.concealed == "invisible" for piece in (old, new)):
            yield old, new
