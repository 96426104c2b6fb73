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

from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Place, Plugin, Setting, hookimpl
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.europa import facts, rulebook
from vassal_umpire.plugins.europa.game import europa
from vassal_umpire.plugins.europa.phase import Phase
from vassal_umpire.plugins.europa.stacking import ARCTIC
from vassal_umpire.plugins.europa.units import Unit, ids, names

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
    standing: dict[tuple[str, Place | None], Finding] = {}
    judged_at = -1
    maybe_arctic: dict[Place | None, Finding] = {}
    for phase in phases:
        if not (phase.span.closed or phase is phases[-1]) or phase.end == judged_at:
            continue
        stacks = phase.stacks(phase.end)
        case.coverage.checked["stack"] = len(stacks)
        statuses = phase.statuses(phase.end)
        found: dict[tuple[str, Place | None], Finding] = {}
        for place, units in stacks.items():
            marked = (
                [Unit(*unit[:6], *statuses.get(unit.id, ())) for unit in units] if statuses or phase.previous else units
            )
            for finding in _judge(phase, place, marked):
                found[finding.rule, place] = finding
                before = standing.get((finding.rule, place))
                if before and set(finding.pieces) <= set(before.pieces) and _REINFORCING not in before.missing:
                    found[finding.rule, place] = before
                elif finding.missing == (ARCTIC,):
                    maybe_arctic[place] = finding
                else:
                    yield finding
        standing, judged_at = found, phase.end
    if maybe_arctic:
        hexes = listing(sorted(map(str, maybe_arctic)))
        message = f"{count(len(maybe_arctic), 'stack')} would be over the limit in the Arctic: {hexes}."
        yield Finding("stacking-limit", "doubtful", message, citation=_citation(phases[-1]), missing=(ARCTIC,))


def _judge(phase: Phase, place: Place, units: list[Unit]) -> Iterator[Finding]:
    sides = {unit.side for unit in units} - {None}
    if len(sides) > 1:
        yield _shared_hex(phase, place, units)
        return
    counted = [unit for unit in units if not unit.overstacked]
    if len(counted) < 2:
        return
    others = phase.others(place, phase.end)
    limits = phase.game.stacking.limits(place, counted, others, phase.date)
    broken = limits.broken(counted)
    if not broken:
        return
    limit = broken[0].limit
    message = f"{place} holds {count(len(counted), 'unit')}, which is over the {limit.name} stacking limit."
    finding = _finding(phase, "stacking-limit", message, place, counted)._replace(working=tuple(limit.working(counted)))
    missing = limits.doubts(counted) if len(broken) < len(limits.possible) else _excuses(phase, counted, others)
    if _IN_PROGRESS in missing:
        finding = finding._replace(message=f"{message[:-1]}; fix before the phase ends.")
    elif missing:
        finding = finding._replace(message=message.replace("which is", "which may be"))
    yield finding._replace(severity="doubtful", missing=missing) if missing else finding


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
    return f"{phase.game.stacking.title} stacking rule (Rule 8)"
