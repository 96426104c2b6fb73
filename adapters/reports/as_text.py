"""A result as plain text."""

from pathlib import Path

from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import printable


def render(result: Result) -> str:
    lines = []
    for f in result.findings:
        lines.append(
            f"{f.severity.upper()} {f.rule} at {f.location} ({Path(f.file).name} step {f.step}, {f.phase}) [{f.id}]"
        )
        lines += [f"  {line}" for line in (f.message, *f.working, *(f"missing {fact}" for fact in f.missing[:5]))]
    coverage = result.coverage
    lines += [*coverage.failures, *coverage.not_checked, *coverage.notes]
    return "\n".join(map(printable, lines))
