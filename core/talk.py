"""What the players typed."""

from collections.abc import Iterator, Sequence

from vassal_umpire.core.events import Said, Step


def typed(step: Step) -> Iterator[str]:
    """The players' own lines in a step, without the module's reports."""
    return (event.text for event in step.events if isinstance(event, Said) and event.speaker is not None)


def typed_lines(steps: Sequence[Step]) -> Iterator[tuple[int, str]]:
    """Each of the players' lines, with its time."""
    for time, step in enumerate(steps, 1):
        for event in step.events:
            if isinstance(event, Said) and event.speaker is not None:
                yield time, event.text
