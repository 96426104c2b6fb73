"""What the screen asks of the player: a reason to accept a finding, and the answer to a doubt."""

from functools import partial

from textual.content import Content

from vassal_umpire.adapters import rulings
from vassal_umpire.core.findings import Finding
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import count
from vassal_umpire.tui.answers import FORMS, answer, opening
from vassal_umpire.tui.look import MUTED, plain
from vassal_umpire.tui.session import Session
from vassal_umpire.tui.widgets.prompt import Prompt

_MOST_QUESTIONS = 200


def acceptance(result: Result, finding: Finding) -> Prompt:
    settings = result.case.settings
    name = rulings.rulings_path(settings).name

    def keep(reason: str) -> str:
        rulings.accept(settings, finding, reason)
        return f"Accepted. Send {name} to your opponent, so that you both hold it."

    return Prompt("Let this finding stand", finding.message, f"Give the reason. It is kept in {name}.", keep)


def questioning(session: Session, result: Result, selected: Finding | None) -> Prompt:
    """The selected finding's questions come first, then those that settle the most."""
    own = set(selected.missing) if selected else set()
    questions = sorted((each for each in result.questions if opening(each[0])), key=lambda each: each[0] not in own)
    openings = [
        (
            Content.assemble(plain(f"{opening(fact)}…", "bold"), plain(f"  {count(n, 'doubt')} · {fact.how}", MUTED)),
            opening(fact),
        )
        for fact, n in questions[:_MOST_QUESTIONS]
    ]
    about = (
        "The doubts turn on these facts."
        if openings
        else "No doubt turns on terrain or a setting. You can still state one."
    )
    return Prompt("Answer a doubt", about, f"Such as: {FORMS}", partial(answer, session), openings)
