"""What was learned, and what the player can do next."""

from collections import Counter
from collections.abc import Iterator

from vassal_umpire.adapters.terrain_learning.examples import Examples
from vassal_umpire.adapters.terrain_learning.learning import SURE, Guess, Survey
from vassal_umpire.adapters.terrain_learning.sheet import Sheet
from vassal_umpire.adapters.terrain_learning.workspace import Workspace
from vassal_umpire.core.words import count, listing

_FEW = 5
_WORTH_SUGGESTING = 0.3  # below this confidence, a hex looks like no kind that was named
_LEAST_DECIDED = 0.55  # the confidence of the hexsides whose answer teaches most


def report(workspace: Workspace, sheet: Sheet, examples: Examples, survey: Survey, command: str) -> Iterator[str]:
    """`command` is what to type to work on this map again."""
    if examples.default is not None:
        yield f"{workspace.own} has a * row, which says that it is complete, so nothing is left to learn."
        yield f"It is drawn in {workspace.picture}."
    elif not examples.hexes and not examples.sides:
        yield f"Drew the map's {count(len(sheet.hexes), 'hex', 'hexes')}, with their numbers, in {workspace.picture}."
        yield from _how_to_name(sheet, command)
    else:
        yield from _tally(examples, survey)
        if len(set(examples.hexes.values())) < 2:
            yield "No hexes were learned: that takes examples of at least two kinds, such as clear and woods."
        yield from _doubts(sheet, survey)
        yield ""
        yield f"Look over {workspace.picture}; what is unsure has a ring and a question mark."
        yield f"The guesses are in {workspace.learned}. Until confirmed, they make a finding doubtful at most."
        yield f"  To correct a hex:      {command} --is KIND HEX"
        if examples.sides:
            yield f"  To correct a hexside:  {command} --is river HEX-HEX   or   --is no river HEX-HEX"
        yield f"  When it looks right:   {command} --confirm"


def _how_to_name(sheet: Sheet, command: str) -> Iterator[str]:
    side = len(sheet.sides) // 2
    one, other = (f'"{name}"' if " " in name else name for name in (sheet.names[end] for end in sheet.sides[side]))
    yield "Open it, and name about ten hexes of every kind, clear and sea included, from different parts of the map."
    yield "Name a river or road by the hexes on either side. With your own hex numbers in place of these:"
    yield f"  {command} --is woods {one} {other}"
    yield f"  {command} --is river {one}-{other}"
    yield 'If the grid runs over a margin or a chart, name a few of those hexes "off map".'


def _tally(examples: Examples, survey: Survey) -> Iterator[str]:
    named_sides = Counter({feature: sum(sides.values()) for feature, sides in examples.sides.items()})
    groups = (
        ("Hexes", Counter(examples.hexes.values()), survey.hexes),
        ("Hexsides", +named_sides, survey.likely_sides),
    )
    width = max(map(len, ["Hexsides", *examples.hexes.values(), *examples.sides])) + 2
    scarce = []
    for title, named, guesses in groups:
        if named:
            yield f"{title:<{width}}{'named':>8}{'learned':>9}{'unsure':>8}"
        for name in sorted(named):
            learned = [guess.confidence for guess in guesses if guess.feature == name]
            yield f"  {name:<{width - 2}}{named[name]:>8,}{len(learned):>9,}{sum(p < SURE for p in learned):>8,}"
            if named[name] < _FEW:
                scarce.append(name)
    if scarce:
        yield f"Few examples of {listing(scarce)}: name about ten of each, if the map has them."


def _doubts(sheet: Sheet, survey: Survey) -> Iterator[str]:
    if survey.questions:
        yield ""
        yield "The most useful hexes to name next:"
    for guess, others in survey.questions:
        answer = f"{guess.feature}?" if guess.confidence > _WORTH_SUGGESTING else "a new kind, or off map?"
        yield f"  {sheet.names[guess.at]}  {answer}" + (f"  (like {count(others, 'other')})" if others else "")
    unsure: dict[str, list[Guess]] = {}
    for guess in sorted(survey.sides, key=lambda guess: abs(guess.confidence - _LEAST_DECIDED)):
        if guess.confidence < SURE:
            unsure.setdefault(guess.feature, []).append(guess)
    if unsure:
        yield ""
        yield "The most useful hexsides to name next:"
    for feature, guesses in sorted(unsure.items()):
        yield f"  {feature}?  {'  '.join(sheet.side_name(guess.at) for guess in guesses[:_FEW])}"
