"""What every report says around its findings: the verdict, the questions, the coverage and the sources."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from vassal_umpire import __version__
from vassal_umpire.adapters.reports.lists import folded, shortened
from vassal_umpire.core.case import Case
from vassal_umpire.core.events import Moved
from vassal_umpire.core.findings import MOVE_VERDICTS, Coverage
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import count, listing

_MOST_QUESTIONS = 5
_MOST_NAMES = 8
_MOVEMENT_RULES = ("movement", "sturm-movement")
_THE_REST = "Whatever the rules in play do not cover. 'umpire rules NAME' says what each leaves out."


class Section(NamedTuple):
    title: str
    lines: list[str]
    beneath: Mapping[int, Sequence[str]] = {}  # the details of a line, by its index


def title(result: Result) -> str:
    names = [record.path.name for record in result.case.records]
    files = listing(names) if len(names) <= 2 else f"{len(names)} files, {names[0]} to {names[-1]}"
    return f"Umpire's report on {files}"


def verdict(result: Result) -> str:
    """The headline, for where it stands alone. What was found means nothing without how much was checked."""
    return f"{outcome(result)} {scope(result)}"


def outcome(result: Result) -> str:
    counts = result.counts
    accepted = sum(finding.accepted is not None for finding in result.findings)
    numbers = {"illegal": counts["illegal"], "doubtful": counts["doubtful"], "accepted": accepted}
    parts = [f"{number:,} {word}" for word, number in numbers.items() if number]
    parts += [count(notes, "note")] if (notes := counts["note"] - accepted) else []
    found = ", ".join(parts)
    if result.coverage.failures:
        return f"THE CHECK FAILED, so this clears nobody{f'; so far {found}' if found else ''}."
    if counts["illegal"]:
        return f"Rules were broken: {found}."
    if no_move_was_checked(result):
        little = "LITTLE WAS CHECKED: pieces moved, but the rules of movement are off."
        return f"{little} Nothing is proved illegal: {found}." if found else little
    if counts["doubtful"]:
        return f"Nothing is proved illegal: {found}."
    if accepted:
        return f"No breach but those that the rulings accept: {found}."
    return f"No breach in what was checked{f': {found}' if found else ''}."


def no_move_was_checked(result: Result) -> bool:
    """Pieces moved with no rule to judge them, which is how an opponent's settings would hide a breach."""
    case, coverage = result.case, result.coverage
    if coverage.checked["move"] or any(name in _MOVEMENT_RULES for name in case.plugins):
        return False
    events = (event for step in case.play.steps for event in step.events)
    return bool(coverage.moves["unchecked"]) or any(isinstance(event, Moved) for event in events)


def warning(result: Result) -> str:
    viewer = next((record.viewer for record in result.case.records if record.viewer), None)
    if viewer is None:
        return ""
    return (
        f"PRIVATE: DO NOT SEND. This report was made with --as {viewer}, so it may give away that side's concealed "
        "pieces. For a report to send, leave --as out."
    )


def checked(result: Result) -> str:
    """How the moves came out, and what else was checked."""
    things = things_checked(result.coverage)
    sentences = [moves(result.coverage), f"Checked: {listing(things, None)}." if things else ""]
    return " ".join(filter(None, sentences)) or "No unit, move or roll was checked."


def things_checked(coverage: Coverage) -> list[str]:
    numbers = [("unit", coverage.recognised), *coverage.checked.most_common()]
    counted_apart = ["move"] if moves(coverage) else []
    return [count(number, noun) for noun, number in numbers if number and noun not in counted_apart]


def moves(coverage: Coverage) -> str:
    """Nothing, if no move was counted."""
    parts = [f"{number:,} {verdict}" for verdict in MOVE_VERDICTS if (number := coverage.moves.get(verdict))]
    return f"Of {count(sum(coverage.moves.values()), 'move')}: {listing(parts)}." if parts else ""


def scope(result: Result) -> str:
    """How much was checked, and how much was not."""
    coverage = result.coverage
    strangers, unplaced, off = coverage.unrecognised.total(), _unplaced(coverage), switched_off(result.case)
    parts = [
        count(strangers, "unrecognised piece") if strangers else "",
        count(coverage.concealed, "masked piece") if coverage.concealed else "",
        count(unplaced, "attack on an unknown hex", "attacks on unknown hexes") if unplaced else "",
        f"{listing(off, None)} (switched off)" if off else "",
    ]
    if named := ", ".join(filter(None, parts)):
        return f"{checked(result)} Not checked: {named}, and more that the report lists."
    return f"{checked(result)} The report lists what was not checked."


def questions(result: Result) -> Section:
    """The few facts that are worth finding first. One doubt's question is already beside it."""
    asked = result.questions
    if result.counts["doubtful"] < 2 or all(fact.kind == "players" and doubts == 1 for fact, doubts in asked):
        asked = []
    lines = [
        f"{str(fact)[:1].upper()}{str(fact)[1:].rstrip('.')} ({count(doubts, 'doubt')})."
        for fact, doubts in sorted(asked[:_MOST_QUESTIONS], key=lambda question: -question[1])
    ]
    return Section("What would settle the most doubts", lines)


def failures(result: Result) -> Section:
    return Section("Why the check failed", result.coverage.failures)


def closing_sections(result: Result, full: bool) -> list[Section]:
    coverage = result.coverage
    further = [Section(heading, shortened(folded(lines, full), full)) for heading, lines in coverage.sections.items()]
    return [
        Section("Not checked", gaps(result, full)),
        *further,
        Section("About these files", shortened(folded(coverage.notes, full), full)),
        _sources(result),
    ]


def _sources(result: Result) -> Section:
    case = result.case
    lines = [
        f"Module: {case.module.name} {case.module.version}".strip(),
        f"Game: {case.game}; rules in play: {listing(rules_in_play(case), None) or 'none'}",
        f"Settings: {case.settings.path or 'no file'}",
        f"Fingerprint: {result.fingerprint} (umpire {__version__}). Two players who see the same one have the same "
        "module, rules and tables.",
    ]
    if result.counts["illegal"] or result.counts["doubtful"]:
        lines.append('To let a finding stand: umpire accept ID FILE... --reason "why"')
    return Section("How this was checked", lines)


def rules_in_play(case: Case) -> list[str]:
    """Without a plugin that only provides the game."""
    abouts = (getattr(each.plugin, "PLUGIN", None) for each in case.implementations("umpire_check"))
    providers = {about.name for about in abouts if about and about.games and not about.rules}
    return [name for name in case.plugins if name not in providers]


def switched_off(case: Case) -> list[str]:
    return sorted(set(case.settings["disable"]) - set(case.plugins))


def _unplaced(coverage: Coverage) -> int:
    return sum(attack.place is None for attack in coverage.attacks)


def rules_not_checked(result: Result, full: bool = True) -> list[str]:
    """Never empty, since no game is checked whole."""
    off, unplaced = switched_off(result.case), _unplaced(result.coverage)
    lines = [
        *shortened(result.coverage.not_checked, full),
        f"Rules that are switched off: {listing(off, None)}." if off else "",
        f"The odds and losses of {count(unplaced, 'attack')} whose hex the files do not show." if unplaced else "",
        _THE_REST,
    ]
    return list(filter(None, lines))


def gaps(result: Result, full: bool = False) -> list[str]:
    coverage = result.coverage
    most = None if full else _MOST_NAMES
    lines = []
    if strangers := coverage.unrecognised:
        names = (name if number == 1 else f"{name} ({number:,})" for name, number in strangers.most_common())
        lines.append(f"{count(strangers.total(), 'piece')} not recognised: {listing(names, most)}.")
    if coverage.concealed:
        lines.append(f"{count(coverage.concealed, 'masked piece')}, neither named nor judged.")
    if hexes := coverage.unknown_terrain:
        lines.append(f"The terrain of {count(len(hexes), 'occupied hex', 'occupied hexes')}: {listing(hexes, most)}.")
    return lines + rules_not_checked(result, full)
