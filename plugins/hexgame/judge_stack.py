"""The verdict on one hex's units when a phase ends."""

from collections.abc import Sequence

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.verdict import LEGAL, Verdict
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.course import course_of_play
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

OVER_THE_LIMIT, BOTH_SIDES = "stacking-limit", "enemy-hex"
REINFORCING = facts.players("whether reinforcements may be placed over the limit and then move off")
_IN_PROGRESS = Fact("players", "how the phase ends", "fix it before the phase ends")
UNMARKED_OVERSTACK = Fact("players", "which units are in the overstack", "put an Overstack marker on them")


def judge_stack(phase: Phase, place: Place, units: Sequence[Unit]) -> tuple[Verdict, Sequence[Unit]]:
    """With the units that it is about: defenders that are left for their owner to take away are not."""
    if len(units) < 2:
        return LEGAL, units
    if _has_both_sides(units) and "crt" in phase.case.plugins and phase.history.steps:
        units = _without_the_beaten(phase, units)
    verdict = (
        _shared(phase, place, units) if _has_both_sides(units) else _against_the_limit(phase, place, counted(units))
    )
    if verdict.rule:
        verdict = phase.case.decide("hexgame_stack", verdict, units=units, phase=phase)
    return verdict, units


def counted(units: Sequence[Unit]) -> list[Unit]:
    return [unit for unit in units if not unit.overstacked]


def _has_both_sides(units: Sequence[Unit]) -> bool:
    return len({unit.side for unit in units} - {None}) > 1


def _without_the_beaten(phase: Phase, units: Sequence[Unit]) -> list[Unit]:
    """Their owner has until his own movement phase."""
    while phase.is_upkeep and phase.previous:
        phase = phase.previous
    awaiting = next(each.awaiting_removal for each in actions_by_phase(phase.case) if each.phase is phase)
    return [unit for unit in units if awaiting.get(unit.id) is not unit.place]


def _against_the_limit(phase: Phase, place: Place, units: Sequence[Unit]) -> Verdict:
    others = phase.others(place, phase.end)
    limits = phase.game.limits(place, units, others, phase.date)
    broken = limits.broken(units)
    if not broken:
        return LEGAL
    limit = broken[0].limit
    missing = limits.doubts(units) if len(broken) < len(limits.possible) else _excuses(phase, units, others)
    verb = "may be" if missing and _IN_PROGRESS not in missing else "is"
    advice = "; fix before the phase ends" if _IN_PROGRESS in missing else ""
    message = f"{place} holds {count(len(units), 'unit')}, which {verb} over the {limit.name} stacking limit{advice}."
    return Verdict(OVER_THE_LIMIT, message, tuple(limit.working(units)), missing)


def _excuses(phase: Phase, units: Sequence[Unit], others: Sequence[Unit]) -> tuple[Fact, ...]:
    if _is_in_progress(phase, units):
        return (_IN_PROGRESS,)
    if "overstack" in phase.case.plugins:
        if unknown := [piece for piece in others if piece.profile.kind == "unrecognised"]:
            return (facts.counter(unknown[0]),)
        if (phase.is_combat and _any_changed(phase, units)) or _may_have_been_declared_earlier(phase, units, others):
            return (UNMARKED_OVERSTACK,)
    if phase.is_upkeep and units[0].side == phase.side and phase.following and _any_changed(phase.following, units):
        return (REINFORCING,)
    return ()


def _may_have_been_declared_earlier(phase: Phase, units: Sequence[Unit], others: Sequence[Unit]) -> bool:
    """An overstack needs no marker, so a stack that a log begins with may be one from the log before."""
    if not phase.history.steps or any(piece.profile.marker == "overstack" for piece in others):
        return False
    at_first = {piece.id for piece in phase.history.at(units[0].hex, 0)}
    return all(unit.id in at_first for unit in units)


def _any_changed(phase: Phase, units: Sequence[Unit]) -> bool:
    return any(unit.id in phase.changes_by_unit for unit in units)


def _is_in_progress(phase: Phase, units: Sequence[Unit]) -> bool:
    if phase.span.closed:
        return False
    name: str | None = phase.parts[-1]
    side = phase.side
    if not phase.is_marked:
        shown = course_of_play(phase.case).signals.of_tracker(phase.case.play.end.turn)
        name, side = shown.phase, shown.side
    if any(rule.name == name and rule.move for rule in phase.game.rules.phases):
        return any(side in (None, unit.side) for unit in units)
    return phase.is_marked and _any_changed(phase, units)


def _shared(phase: Phase, place: Place, units: Sequence[Unit]) -> Verdict:
    verdict = Verdict(BOTH_SIDES, f"{place} holds units of both sides: {listing(units)}.")
    if _is_in_progress(phase, units):
        return verdict.doubted(_IN_PROGRESS)
    if _may_have_landed(phase, place, units):
        return verdict.doubted(facts.players("whether they landed there, and are about to attack"))
    return verdict


def _may_have_landed(phase: Phase, place: Place, units: Sequence[Unit]) -> bool:
    rules, terrain, sequence = phase.game.rules, phase.game.terrain, phase.span.sequence
    still_to_come = sequence.order[sequence.order.index(phase.parts[0]) :]
    if not any(sequence.rules[name].attacks for name in still_to_come):
        return False
    origins = [changes[0].origin for unit in units if (changes := phase.changes_by_unit.get(unit.id))]
    if phase.is_fitted and None in origins:
        return True  # the phase in which it landed may have been taken for this one
    by_sea = terrain.is_coastal(place) and any(origin is None or "port" in terrain.tags(origin) for origin in origins)
    return by_sea or any(unit.is_in(rules.stacking.land_on_the_enemy) for unit in units)
