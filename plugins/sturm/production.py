"""Who may produce blocks and steps, when and where."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Fact, Finding, Rolled, Step
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.board import Board
from vassal_umpire.plugins.sturm.campaign import Campaign
from vassal_umpire.plugins.sturm.phases import Phase, Revision
from vassal_umpire.plugins.sturm.politics import Stance
from vassal_umpire.plugins.sturm.timeline import PhaseKind
from vassal_umpire.plugins.sturm.units import Unit, finding_on, names_of
from vassal_umpire.plugins.sturm.whereabouts import Where, whereabouts

_PAID = Fact("players", "whether the step was produced, or a slip put right", "accept the finding if so")
_EVENT = Fact("players", "whether a card or the scenario brings it in", "accept the finding if so")
_SECTIONS = {Stance.CONQUERED: "2.12", Stance.INCLINED: "2.13", Stance.NEUTRAL: "2.14"}


class Build(NamedTuple):
    """A block that came onto the map, or steps added to one."""

    unit: Unit
    steps: int  # at least
    step: Step
    is_new: bool


class _Objection(NamedTuple):
    rule: str
    reason: str
    section: str


def builds(case: Case) -> dict[Phase, list[Build]]:
    """Without set-ups, and without what happened between two files."""
    found = {}
    for phase in case.shared(Campaign).phases:
        made = [] if phase.kind is PhaseKind.SETUP else [*_arrivals(case, phase), *_gains(phase)]
        made = [build for build in made if build.step.number]
        found[phase] = [build for build in made if not (build.is_new and is_mobilising(case, build.unit, phase))]
    return found


def _arrivals(case: Case, phase: Phase) -> Iterator[Build]:
    for move in phase.moves:
        unit = move.unit
        if move.origin or whereabouts(case, phase.opening.get(unit.id)) is Where.INVISIBLE:
            continue
        is_a_block = unit.block is not None or not unit.face_up
        if is_a_block and (unit.id in phase.standing or phase.may_have_fought(unit)):
            block = phase.standing.get(unit.id, unit).block
            yield Build(unit, (block.steps if block else None) or 1, move.step, is_new=True)


def _gains(phase: Phase) -> Iterator[Build]:
    if phase.may_produce:
        yield from (Build(each.unit, each.gain, each.step, is_new=False) for each in phase.revisions if each.gain > 0)


def is_mobilising(case: Case, unit: Unit, now: Phase) -> bool:
    """A nation that enters the war is set up at home, whatever the phase."""
    nation, phases = case.shared(Campaign).board.nation(unit.place), case.shared(Campaign).phases
    if nation is None or unit.nation not in (None, nation):
        return False
    index = phases.index(now)
    season = [each for each in phases[: index + 2] if each.turn == now.turn]
    season += [each for each in phases[:index] if each.turn != now.turn][-1:]
    statuses = [phase.status_of(nation) for phase in season]
    steps = {(step.file, step.number) for phase in season for step in phase.steps}
    changes = case.shared(Campaign).politics.changes
    statuses += [each.was for each in changes if each.nation == nation and (each.step.file, each.step.number) in steps]
    return {status.passive for status in statuses if status and status.stance is not Stance.CONQUERED} == {True, False}


def check(case: Case) -> Iterator[Finding]:
    board = case.shared(Campaign).board
    for phase, made in case.shared(builds).items():
        objected: dict[_Objection, list[Build]] = {}
        for build in made:
            case.coverage.checked["build"] += build.unit.block is not None
            if objection := _objection(board, phase, build):
                objected.setdefault(objection, []).append(build)
            elif phase.kind is None:
                case.coverage.could_not_check(
                    "Whether blocks and steps were added during production: no phase is shown."
                )
        for objection, alike in objected.items():
            yield _finding(objection, alike)
        for revision in phase.revisions:
            is_untimely = not phase.may_produce or _heals_in_battle(phase, revision)
            if is_untimely and revision.step.number and not (verdict := _out_of_production(phase, revision)).is_legal:
                finding = finding_on([revision.unit], verdict, revision.step, charts.cite("3.3", "3.6"))
                yield finding._replace(explains=(("unit-altered", finding.place),))


def _heals_in_battle(phase: Phase, revision: Revision) -> bool:
    """Where no phase is shown, dice and an enemy in its territory show that this is no production."""
    if phase.kind is not None or revision.gain <= 0:
        return False
    earlier = phase.steps[: revision.time - phase.span.start]
    throws = (event for step in earlier for event in step.events if isinstance(event, Rolled))
    unit = revision.unit
    return sum(throw.number for throw in throws) > 1 and any(map(unit.opposes, phase.after[unit.place]))


def _objection(board: Board, phase: Phase, build: Build) -> _Objection | None:
    unit = build.unit
    status = phase.status_of(unit.nation)
    if status and status.stance in _SECTIONS:
        return _Objection("no-production", f"{unit.nation} is {status}, and produces nothing", _SECTIONS[status.stance])
    if not phase.may_produce:
        return _Objection("unexplained-arrival", f"it is the {phase.kind} phase", "3.4")
    if phase.is_foreign(unit):
        return _Objection("wrong-side", f"it is the {phase.side} turn", "2.11")
    if build.is_new and unit.fights and not _may_hold(board, phase, unit):
        return _Objection("unexplained-arrival", f"nothing shows that its side holds {unit.place}", "1.22")
    return None


def _may_hold(board: Board, phase: Phase, unit: Unit) -> bool:
    """The text does not say where blocks are built, so anywhere will do that is not the sea or the enemy's."""
    there = phase.before.get(unit.place, ())
    if there:
        return not all(other.opposes(unit) for other in there)
    holder, status = board[unit.place].control, phase.status_of(board.nation(unit.place))
    sides = {holder, status.side if status else None} - {None}
    return not board.is_sea(unit.place) and (unit.side is None or not sides or unit.side in sides)


def _finding(objection: _Objection, made: Sequence[Build]) -> Finding:
    units = [build.unit for build in made]
    deeds = dict.fromkeys("came onto the map" if build.is_new else "gained steps" for build in made)
    message = f"{names_of(units)} {' or '.join(deeds)}, but {objection.reason}."
    working = dict.fromkeys(f"{unit.name} in {unit.place}" for unit in units)
    verdict = Verdict(objection.rule, message, tuple(working), (_EVENT,))
    return finding_on(units, verdict, made[0].step, charts.cite(objection.section))


def _out_of_production(phase: Phase, revision: Revision) -> Verdict:
    was, now = revision.was, revision.unit.block
    if now and revision.gain > 0 and now.steps and now.steps <= (now.full_strength or charts.MOST_STEPS):
        when = "while it was hidden" if revision.was_hidden else f"during {phase.kind or 'a battle'}"
        return Verdict("step-gain", f"{now.name} went from {was.steps} to {now.steps} steps {when}.", missing=(_PAID,))
    if now and now.printed != was.printed:
        message = f"{was.name} changed from {was.printed} to {now.printed} during {phase.kind or 'a battle'}."
        return Verdict("unexplained-upgrade", message, missing=(_EVENT,))
    return LEGAL
