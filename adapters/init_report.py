"""What `umpire init` prints, a paragraph to a function."""

from collections.abc import Iterable, Iterator, Mapping

from vassal_umpire.adapters.first_settings import guessed_roles
from vassal_umpire.adapters.init_request import GameChoice
from vassal_umpire.adapters.vassal.module import Module
from vassal_umpire.core.case import Case
from vassal_umpire.core.words import listing, printable

_ROLES = {"play": "Checked", "box": "Holding boxes, not checked", "dead": "Dead piles"}


def text(*paragraphs: Iterable[str]) -> str:
    written = ("\n".join(map(printable, lines)) for lines in paragraphs)
    return "\n\n".join(filter(None, written))


def heading(module: Module, game: GameChoice, title: str) -> Iterator[str]:
    yield f"{module.name} {module.version}".strip()
    if game.is_a_guess:
        yield f"The game is a guess: {game.name}. If it is another, run: umpire init --game NAME"
    yield f"Rules: {title}."


def roles(case: Case) -> Iterator[str]:
    guessed = guessed_roles(case)
    for role, label in _ROLES.items():
        if names := [name for name, each in guessed.items() if each == role]:
            yield f"{label}: {listing(names, 5)}."


def columns(headings: Mapping[str, str | list[str]]) -> Iterator[str]:
    pairs = [f"{name} = {listing(each if isinstance(each, list) else [each])}" for name, each in headings.items()]
    yield f"Columns of the sheet: {'; '.join(pairs)}."
    yield "Correct one with: umpire init --column NAME=HEADING"
