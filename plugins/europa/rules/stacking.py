"""No hex is over its stacking limit, or held by both sides, when a phase ends.

Checked: each edition's slots, filled in the way best for the player; mountain and Arctic limits; Drang Nach Osten's
stacking points by date and city; and A Winter War's reduced stacking for Soviets with no Army counter. Air and naval
units, markers, and pieces in holding boxes or the dead pile do not count. Where the terrain is unknown, only a stack
that is too big for every terrain is illegal. A file that stops in mid-phase gives a doubt, to fix before the
phase ends.

Source: each game's stacking rule (Rule 8), as compared in a published history of Europa's stacking rules.

Legal: three divisions, six battalions and two artillery regiments in a clear hex of Second Front.

Illegal: four divisions in the same hex.

Not checked: stacks that are over the limit only in the middle of a phase, and concealed units.
"""

from collections.abc import Iterable, Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Place, Plugin, Setting, hookimpl
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.europa import facts, rulebook
from vassal_umpire.plugins.europa.counters.units import Unit, ids, names
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.proceedings import proceedings
from vassal_umpire.plugins.europa.stacks.stacking import ARCTIC
from vassal_umpire.plugins.europa.turns.phase import Phase

_SLOTS = 'A number of units, or slots such as `[{ takes = "any", units = 3 }, { takes = "artillery", res = 2 }]`.'
PLUGIN = Plugin(
    "stacking",
    rules=("stacking-limit", "enemy-hex"),
    family="europa",
    default=True,
    settings=(
        Setting(
            "stacking.edition",
            str,
            "Another game whose stacking rule to use.",
            None,
            tuple(g for g in rulebook.data("games") if g != "custom"),
        ),
        Setting("stacking.regular", object, f"Your own limit. {_SLOTS}"),
        Setting("stacking.mountain", object, "The same, for mountain hexes."),
        Setting("stacking.arctic", object, "The same, for Arctic hexes."),
    ),
)
_IN_PROGRESS = Fact("players", "how the phase ends", "fix it before the phase ends")
_REINFORCING = facts.players("whether reinforcements may be placed over the limit and then move off")


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    phases = europa(case).phases
    standing: dict[Place, Finding] = {}  # so that a stack left as it is makes one finding
    maybe_arctic: dict[Place, Finding] = {}
    judged: Phase | None = None
    for phase in phases:
        if not (phase.span.closed or phase is phases[-1]) or (judged and judged.end == phase.end):
            continue
        for place, units in _stacks_to_judge(phase, judged, standing):
            finding, before = _judge(phase, place, units), standing.pop(place, None)
            if finding is None:
                continue
            unchanged = before and before.rule == finding.rule and set(finding.pieces) <= set(before.pieces)
            standing[place] = before if before and unchanged and _REINFORCING not in before.missing else finding
            if finding.missing == (ARCTIC,):
                maybe_arctic[place] = finding
            elif standing[place] is finding:
                yield finding
        judged = phase
    if maybe_arctic:
        hexes = listing(sorted(map(str, maybe_arctic)))
        message = f"{count(len(maybe_arctic), 'stack')} would be over the limit in the Arctic: {hexes}."
        yield Finding("stacking-limit", "doubtful", message, citation=_citation(phases[-1]), missing=(ARCTIC,))


def _stacks_to_judge(
    phase: Phase, judged: Phase | None, suspects: Iterable[Place]
) -> Iterator[tuple[Place, list[Unit]]]:
    """All of them at first; then those that have changed. The markers count as they lie at the end of the phase."""
    if judged is None:
        stacks = phase.stacks(phase.end)
    else:
        places = phase.history.places_touched(judged.end, phase.end) | dict.fromkeys(suspects)
        stacks = {place: phase.units(place, phase.end) for place in places}
    statuses = phase.statuses(phase.end) if "overstack" in phase.case.plugins else None
    for place, units in stacks.items():
        phase.case.coverage.checked["stack"] += bool(units)
        yield place, units if statuses is None else [Unit(*u[:6], *statuses.get(u.id, ())) for u in units]


def _judge(phase: Phase, place: Place, units: list[Unit]) -> Finding | None:
    if len(units) < 2:
        return None
    if _both_sides(units) and "crt" in phase.case.plugins and phase.history.steps:
        proceedings(phase.case)  # finds the defenders that were left for their owner to take away
        units = [unit for unit in units if not _ousted(phase, unit)]
    if _both_sides(units):
        return _shared_hex(phase, place, units)
    counted = [unit for unit in units if not unit.overstacked]
    others = phase.others(place, phase.end)
    limits = phase.game.stacking.limits(place, counted, others, phase.date)
    broken = limits.broken(counted)
    if not broken:
        return None
    limit = broken[0].limit
    message = f"{place} holds {count(len(counted), 'unit')}, which is over the {limit.name} stacking limit."
    finding = _finding(phase, "stacking-limit", message, place, counted)._replace(working=tuple(limit.working(counted)))
    missing = limits.doubts(counted) if len(broken) < len(limits.possible) else _excuses(phase, counted, others)
    if _IN_PROGRESS in missing:
        finding = finding._replace(message=f"{message[:-1]}; fix before the phase ends.")
    elif missing:
        finding = finding._replace(message=message.replace("which is", "which may be"))
    return finding._replace(severity="doubtful", missing=missing) if missing else finding


def _both_sides(units: list[Unit]) -> bool:
    return len({unit.side for unit in units} - {None}) > 1


def _ousted(phase: Phase, unit: Unit) -> bool:
    """Its owner has until his own movement phase."""
    last = phase.previous if phase.parts == ("initial",) and phase.previous else phase
    return last.ousted.get(unit.id) is unit.place


def _excuses(phase: Phase, units: list[Unit], others: Sequence[Unit]) -> tuple[Fact, ...]:
    if _in_progress(phase, units):
        return (_IN_PROGRESS,)
    arrived = [unit for unit in units if unit.id in phase.hops_by_unit]
    if "overstack" in phase.case.plugins:
        if unknown := [piece for piece in others if piece.profile.kind == "unrecognised"]:
            return (facts.counter(unknown[0]),)
        if arrived and phase.parts == ("combat",):
            return (Fact("players", "which units are in the overstack", "put an Overstack marker on them"),)
    following = phase.following
    if (
        phase.parts == ("initial",)
        and following
        and units[0].side == phase.side
        and any(u.id in following.hops_by_unit for u in units)
    ):
        return (_REINFORCING,)
    return ()


def _in_progress(phase: Phase, units: list[Unit]) -> bool:
    if phase.span.closed:
        return False
    shown = phase.game.signals.of_tracker(phase.case.play.end.turn)
    part, side = (phase.parts[-1], phase.side) if len(phase.parts) == 1 else (shown.phase, shown.side)
    if part in ("movement", "exploitation"):
        return any(side in (None, unit.side) for unit in units)
    return len(phase.parts) == 1 and any(unit.id in phase.hops_by_unit for unit in units)


def _shared_hex(phase: Phase, place: Place, units: list[Unit]) -> Finding:
    finding = _finding(phase, "enemy-hex", f"{place} holds units of both sides: {listing(units)}.", place, units)
    recogniser, terrain = phase.game.recogniser, phase.game.terrain
    steady = {unit.side for unit in units if not recogniser.may_have_changed_sides(unit.profile, phase.date)} - {None}
    arrivals = [hops for unit in units if (hops := phase.hops_by_unit.get(unit.id))]
    by_sea = any(
        not hops[0].origin or "port" in terrain.tags(hops[0].origin) for hops in arrivals
    ) and terrain.is_coastal(place)
    missing: tuple[Fact, ...] = ()
    if len(steady) < 2:
        missing = (facts.setting("sides", '{ Italian = "Allied" }'),)
    elif _in_progress(phase, units):
        missing = (_IN_PROGRESS,)
    elif "exploitation" not in phase.parts[:1] and (by_sea or any("parachute" in unit.profile.types for unit in units)):
        missing = (facts.players("whether they landed there, and are about to attack"),)
    return finding._replace(severity="doubtful", missing=missing) if missing else finding


def _finding(phase: Phase, rule: str, message: str, place: Place, units: list[Unit]) -> Finding:
    time = max((hops[-1].time for unit in units if (hops := phase.hops_by_unit.get(unit.id))), default=phase.start)
    return Finding(rule, "illegal", message, place, phase.step(time), names(units), ids(units), _citation(phase))


def _citation(phase: Phase) -> str:
    title = phase.game.stacking.title
    return f"{title} stacking rule (Rule 8)" if title else "The stacking limit in the settings"
