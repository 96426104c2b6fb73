"""A retreat takes the best hex open to it, and pays for entering an enemy ZOC.

Checked: a retreat is as long as its result says, and keeps out of what the game has it avoid. All units retreat at the
same moment, before any advance. A retreat or loss that is left to the other player is listed as still owed, and is
checked when his log is given.

In Europa: a free hex comes before a full one, and a full one before an enemy ZOC. From a full hex the unit goes on, or
under `overstack` forms one. In a ZOC it turns to its cadre, or is eliminated if it has none.

Source: the game's rule on retreats. In Europa that is Rule 9F, whose three priorities are recalled, and were not
checked against a rulebook.

Legal: every hex is in a ZOC, and the retreating division turns to its cadre.

Illegal: it retreats into a ZOC while a free hex is open.

Not checked: a retreat that is dragged in one piece with the unit's next move, and retreats in undeclared combat when
the phases are not marked.
"""

from collections.abc import Iterator

from vassal_umpire.api import Case, Finding, Plugin, Setting, Step, hookimpl
from vassal_umpire.plugins.hexgame.actions import PhaseActions
from vassal_umpire.plugins.hexgame.combat.retreats import Retreat
from vassal_umpire.plugins.hexgame.plugin import ENGINE
from vassal_umpire.plugins.hexgame.reconstruct import actions_by_phase
from vassal_umpire.plugins.hexgame.rules.testimony import testimony

PLUGIN = Plugin(
    "retreat",
    rules=("retreat-priority", "retreat-loss"),
    family=ENGINE,
    default=True,
    settings=(
        Setting(
            "retreat.friends-cancel-zoc", bool, "Whether a friendly unit in a hex cancels an enemy ZOC for retreats."
        ),
    ),
)


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    for actions in actions_by_phase(case):
        case.coverage.checked["retreat"] += len(actions.retreats)
        # Units that crowd into one wrong hex are one mistake, told of the last to arrive.
        mistakes: dict[object, list[Finding]] = {}
        for retreat in sorted(actions.retreats, key=lambda retreat: -retreat.flight.fate.changes[-1].time):
            if retreat.verdict.rule:
                finding = _finding(retreat)._replace(testimony=_declared_by(retreat, actions))
                mistakes.setdefault((finding.rule, finding.place, finding.severity), []).append(finding)
        for last, *others in mistakes.values():
            yield last._replace(
                working=(*last.working, *(each.message for each in others)),
                units=(*last.units, *(name for each in others for name in each.units)),
                pieces=(*last.pieces, *(id for each in others for id in each.pieces)),
            )


def _declared_by(retreat: Retreat, actions: PhaseActions) -> tuple[Step, ...]:
    for judged in actions.attacks:
        if judged.check and any(each.flight is retreat.flight for each in judged.check.retreats):
            return testimony(actions.phase, judged.attack.declaration)
    return ()


def _finding(retreat: Retreat) -> Finding:
    phase, stop = retreat.flight.phase, retreat.verdict.path[-1]
    time = next(change.time for change in retreat.flight.fate.changes if change.destination is stop)
    explains = (("stacking-limit", stop), ("enemy-hex", stop))
    citation = phase.game.rules.retreat.citation
    return retreat.verdict.finding(stop, phase.step(time), [retreat.unit], citation, phase.key, explains)
