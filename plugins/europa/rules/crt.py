"""Each attack has the odds that were declared, and its result is carried out.

Checked: attacks are read from the chat ("Attack 1512 from 1511 at 2:1", "7 Pz, 11 Pz vs 1512 is 4-1 +2",
"(3:1 -2 = AR)") and tied to their rolls. Some choice of the units next to the hex must give the declared odds and
modifier, with terrain, forts, supply, support, the artillery limit, and armour and antitank effects. The defender's
terrain limits how many attack from each hex. No unit or hex is in two attacks, and none attacks from an overstack.
An attack that is made apart from the others, in the movement or exploitation phase, is a doubt.
Then the result: losses, exchanges, cadres, that a retreat is made, and the advance. Declared support ("+4 air",
"2 DAS") is added; while a side has air or naval units, odds that need support are a doubt.

Source: Rules 9 to 11 and 14B. The meaning of the results, cadres, REs and armour effects are recalled, and were not
checked against a rulebook. The table is your own `crt.csv`, of one die or two; without it only the 2:1 column is known.

Legal: at 2:1 a 4 is EX; the 3-6 defender is removed and the attacking division turns to its cadre.

Illegal: at 2:1 a 6 is DR, and the defender is removed though it had a free hex.

Not checked: the range and strength of air and naval support, required losses of armour and engineers, and attack
supply.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path

from vassal_umpire.api import Case, Fact, Finding, Plugin, Rolled, Setting, hookimpl
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat.attack_rulings import Ruling
from vassal_umpire.plugins.europa.combat.combat_table import combat_table
from vassal_umpire.plugins.europa.combat.modifiers import Armour
from vassal_umpire.plugins.europa.counters.units import ids, names
from vassal_umpire.plugins.europa.proceedings import Proceeding, proceedings
from vassal_umpire.plugins.europa.rules.grouping import unmapped_as_one

PLUGIN = Plugin(
    "crt",
    rules=(
        "combat-odds",
        "combat-result",
        "attack-stacking",
        "result-owed",
        "attack-undeclared",
        "attack-out-of-phase",
    ),
    family="europa",
    default=True,
    settings=(
        Setting("crt", Path, "The combat results table. crt.csv by default."),
        Setting("support-is-declared", bool, "true if the chat always names any air and naval support."),
        Setting(
            "armour", dict, "`attack`, `defence` and `antitank`, each the modifiers at 1/7, 1/2 and all; and `types`."
        ),
    ),
)
_CITATIONS = {"attack-stacking": "Rule 8 (Stacking)", "overstack-action": "Second Front, Rule 43C2 (Overstacking)"}
_DECLARE = Fact("players", "the attacks' odds", "declare each in the chat before its roll, as umpire odds writes it")


@hookimpl
def umpire_check(case: Case) -> Iterator[Finding]:
    case.shared(combat_table), case.shared(Armour)  # so that a slip in them is found before there is an attack
    heard = proceedings(case)
    for proceeding in heard:
        case.coverage.checked["attack"] += len(proceeding.attacks)
        yield from unmapped_as_one([_finding(ruling) for ruling in proceeding.attacks if ruling.severity], "attack")
        yield from _undeclared(proceeding)
    yield from _out_of_phase([ruling for proceeding in heard for ruling in proceeding.attacks])
    _list_untied_rolls(case, heard)


def _finding(ruling: Ruling) -> Finding:
    attack = ruling.attack
    assault, declaration = attack.assault, attack.declaration
    owed = ruling.severity == "note"
    assert ruling.severity is not None
    return Finding(
        "result-owed" if owed else ruling.rule,
        ruling.severity,
        f"Still to be carried out. {ruling.message}" if owed else ruling.message,
        assault.target,
        attack.phase.step(max([declaration.time, *(time for time, _ in declaration.rolls[:1])])),
        names((*ruling.force, *assault.defenders)),
        ids(assault.defenders),
        _CITATIONS.get(ruling.rule, "Rule 9 (Combat)"),
        attack.working(ruling.force),
        ruling.missing,
        key=attack.phase.key,
        explains=(("enemy-hex", assault.target),),
    )


def _undeclared(proceeding: Proceeding) -> Iterator[Finding]:
    if skirmishes := proceeding.skirmishes:
        places = list(dict.fromkeys(each.place for each in skirmishes))
        units = {hop.unit.id: hop.unit for each in skirmishes for hop in each.hops}.values()
        message = f"The losses or retreats at {listing(places, 20)} have no declared attack to check."
        missing: tuple[Fact, ...] = (_DECLARE,)
        if all(hidden := [proceeding.phase.may_hide(proceeding.phase.side, [place]) for place in places]):
            message = f"The combat at {listing(places, 20)} cannot be checked, because the defenders are not known."
            missing = tuple(facts.counter(pieces[0]) for pieces in hidden)
        at = proceeding.phase.step(min(hop.time for each in skirmishes for hop in each.hops))
        yield Finding(
            "attack-undeclared",
            "doubtful",
            message,
            places[0],
            at,
            names(units),
            ids(units),
            "Rule 9 (Combat)",
            missing=missing,
        )


def _out_of_phase(rulings: Sequence[Ruling]) -> Iterator[Finding]:
    """A tracker may lag or run ahead of a turn's attacks, but not of only some of them."""
    by_turn: dict[object, dict[str | None, list[Ruling]]] = {}
    for ruling in rulings:
        phase = ruling.attack.phase
        if phase.span.turn and not phase.span.assumed:
            shown = phase.game.signals.phase_at(ruling.attack.declaration.time)
            by_turn.setdefault((phase.span.turn, phase.side), {}).setdefault(shown, []).append(ruling)
    for attacks in by_turn.values():
        for part in ("movement", "exploitation") if "combat" in attacks else ():
            for ruling in (each for each in attacks.get(part, ()) if each.severity != "illegal"):
                message = (
                    f"{ruling.attack.assault.target} was attacked in the {part} phase, not with the other attacks."
                )
                stray = ruling._replace(severity="doubtful", rule="attack-out-of-phase", message=message)
                yield _finding(stray._replace(missing=(facts.PHASES,)))


def _list_untied_rolls(case: Case, heard: Sequence[Proceeding]) -> None:
    declarations = [ruling.attack.declaration for each in heard for ruling in each.attacks]
    declarations += filter(None, (verdict.overrun.declaration for each in heard for verdict in each.overruns))
    tied = {time for each in declarations for time, _ in each.rolls}
    by_file: dict[str, list[str]] = {}
    for time, step in enumerate(case.play.steps, 1):
        for event in step.events:
            if isinstance(event, Rolled) and time not in tied:
                by_file.setdefault(Path(step.file).name, []).append(f"{event.total} (step {step.number})")
    if by_file:
        case.coverage.sections["Rolls not tied to an attack"] = [
            f"{name}: {listing(rolls, 30)}" for name, rolls in by_file.items()
        ]
