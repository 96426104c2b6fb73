"""The lines of chat that a finding rests on."""

from pathlib import Path

from vassal_umpire.core.events import Said, Step
from vassal_umpire.core.findings import Finding

_LONGEST_QUOTE = 500


def quotes(finding: Finding) -> list[str]:
    """What players typed at the steps of its testimony, except a line that the finding quotes itself."""
    own_words = (finding.message, *finding.working)
    quoted = (
        _quote(event, step, finding)
        for step in finding.testimony
        for event in step.events
        if isinstance(event, Said) and event.speaker is not None and event.text
        if not any(f'"{event.text}"' in part for part in own_words)
    )
    return list(dict.fromkeys(quoted))


def _quote(line: Said, step: Step, finding: Finding) -> str:
    text = line.text if len(line.text) <= _LONGEST_QUOTE else line.text[:_LONGEST_QUOTE] + "..."
    other_file = f" of {Path(step.file).name}" if step.file != finding.file else ""
    return f'"{text}" ({line.speaker or "a player"}, step {step.number}{other_file})'
