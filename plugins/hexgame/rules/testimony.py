"""The lines of chat that a verdict on an attack rests on."""

from vassal_umpire.api import Said, Step
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.turns.phase import Phase


def testimony(phase: Phase, declaration: Declaration) -> tuple[Step, ...]:
    """The steps with the declaration and its corrections, and with the result if no roll stands for it."""
    texts = [line.text for line in declaration.lines if line.states_terms]
    if declaration.announced and not declaration.rolls:
        texts.append(declaration.announced.result)
    later = phase.history.steps[declaration.time : declaration.until]
    return phase.step(declaration.time), *(step for step in later if any(_says(step, text) for text in texts))


def _says(step: Step, text: str) -> bool:
    return any(isinstance(event, Said) and event.speaker is not None and text in event.text for event in step.events)
