"""Steps and blocks that were lost where no dice were rolled for them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Step
from vassal_umpire.core.verdict import Verdict
from vassal_umpire.core.words import count
from vassal_umpire.plugins.sturm.bouts import bouts
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.charts import cite
from vassal_umpire.plugins.sturm.phases import Departure, Phase
from vassal_umpire.plugins.sturm.politics import Stance
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, finding_on, names_of
from vassal_umpire.plugins.sturm.whereabouts import IN_PLAY, Where, whereabouts

_LATER_RULE = Fact("players", "whether supply, a card or another rule took it off", "accept the finding if so")
_FATES = {
    Where.MAP: "was put outside every territory",
    Where.POOL: "went to the force pool",
    Where.DEAD_PILE: "went to the dead pile",
    Where.OTHER_BOX: "went to a box",
    Where.GONE: "was deleted",
}


class _Loss(NamedTuple):
    unit: Unit
    fate: str
    step: Step
    time: int


def check(case: Case) -> Iterator[Finding]:
    fought = case.shared(bouts)
    first_piece = {new: old for old, new in case.shared(Campaign).successors.items()}
    for phase in case.shared(Campaign).phases:
        if phase.kind is PhaseKind.SETUP:
            continue
        unexplained: dict[bool, list[_Loss]] = {}
        for loss in _losses(case, phase):
            if loss.step.number == 0:  # between two files
                continue
            case.coverage.checked["reduced or removed block"] += loss.unit.block is not None
            ids = (loss.unit.id, first_piece.get(loss.unit.id, loss.unit.id))
            if not any(bout.covers(id, loss.time) for bout in fought for id in ids):
                unexplained.setdefault(phase.met_enemy(loss.unit), []).append(loss)
        for met_enemy, losses in unexplained.items():
            yield _finding(losses, met_enemy)


def _losses(case: Case, phase: Phase) -> Iterator[_Loss]:
    for departure in phase.departures:
        if not _is_housekeeping(case, phase, departure):
            yield _Loss(departure.unit, _FATES[departure.to], departure.step, departure.time)
    for revision in phase.revisions:
        block = revision.unit.block
        is_upgrade = block is not None and block.printed != revision.was.printed
        if revision.gain < 0 and not (revision.was_hidden or is_upgrade):
            yield _Loss(revision.unit, f"lost {count(-revision.gain, 'step')}", revision.step, revision.time)


def _is_housekeeping(case: Case, phase: Phase, departure: Departure) -> bool:
    unit = departure.unit
    if departure.to is Where.INVISIBLE or unit.is_decoy:
        return True
    if unit.block is None:  # a player's own may be a decoy, and a piece that is not recognised may be no block
        return unit.face_up or not phase.is_foreign(unit)
    status = phase.status_of(unit.nation)
    if status and status.stance is Stance.CONQUERED:  # either player may clear away its army as it falls
        return not phase.is_foreign(unit) or _fell_in_these_files(case.shared(Campaign), unit.nation)
    if departure.to is Where.OTHER_BOX:  # to be fought there
        return phase.met_enemy(unit) and not phase.span.closed
    return phase.may_produce and _has_another_version(case, phase, unit)


def _fell_in_these_files(campaign: Campaign, nation: str | None) -> bool:
    statuses = [phase.status_of(nation) for phase in campaign.phases]
    statuses += [change.was for change in campaign.politics.changes if change.nation == nation]
    return any(status is None or status.stance is not Stance.CONQUERED for status in statuses)


def _has_another_version(case: Case, phase: Phase, unit: Unit) -> bool:
    """Whether it made way for one that came into play."""
    read = case.shared(Campaign).read
    if unit.block is None or unit.block.designation is None:
        return False
    for piece in phase.closing.values():
        block = read(piece.face) if piece.face and piece.id != unit.id else None
        is_a_version = block and (block.nation, block.designation) == (unit.nation, unit.block.designation)
        if is_a_version and whereabouts(case, piece) in IN_PLAY:
            return True
    return False


def _finding(losses: Sequence[_Loss], met_enemy: bool) -> Finding:
    units = [loss.unit for loss in losses]
    why = "no dice account for that" if met_enemy else "there was no battle"
    message = f"{names_of(units)} lost steps or left the map, but {why}."
    working = dict.fromkeys(f"{loss.unit.name} in {loss.unit.place} {loss.fate}" for loss in losses)
    verdict = Verdict("unexplained-loss", message, tuple(working), (_LATER_RULE,))
    return finding_on(units, verdict, losses[0].step, cite("3.3"))
