"""Checks on e-mail play that hold for any module.

Checked:

- Each log starts where the last one ended. If it starts from a point within an earlier log, that is a note and the
  repeated steps count once. Any other start is doubtful, and the finding lists what changed.
- All the files were made with one version of the module and the same extensions.
- No piece has another name, picture or set of faces than it had in an earlier file, or than the module gives it.
- No piece that the game had one of was copied.
- No roll was undone, or left out of the next log, and then made again with another result. A roll that is not made
  again is a note, as is a second click on the dice that was undone before play moved on.
- Each player's dice are counted and put to a chi-squared test, once five of each face are to be expected.

Source: the conventions of play by e-mail; no rulebook.

Legal: a roll of 4 is undone to add a comment, and the log is stepped forward to the same 4.

Doubtful: a roll of 1 is undone, and the next roll is a 6.

Not checked, because no file can show it: a log begun again until the dice are good, a log edited by hand, and a look
at concealed pieces. Rolls made outside VASSAL are not seen. The first file's opening position is compared with
nothing.
"""

from collections.abc import Iterator

from vassal_umpire.api import Case, Finding, Plugin, hookimpl
from vassal_umpire.plugins.pbem import counters, fairness, handovers, rerolls

PLUGIN = Plugin(
    "pbem",
    rules=("log-gap", "log-overlap", "module-changed", "unit-altered", "unit-duplicated", "reroll", "dice-fairness"),
    default=True,
)


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    if case.game == "none":
        case.coverage.could_not_check("The game's own rules, such as movement, stacking and combat: no game is chosen.")
    yield from handovers.check(case)
    yield from counters.check(case)
    yield from rerolls.check(case)
    yield from fairness.check(case)
