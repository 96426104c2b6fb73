"""Many doubts with one cause are one finding."""

from collections import Counter
from collections.abc import Iterator, Sequence

from vassal_umpire.api import Finding
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.hexgame import facts

_FACTS_SHOWN = 12
MOST_KEPT_APART = 3


def grouped(findings: Sequence[Finding], message: str, working: Sequence[str]) -> Finding:
    wanted = Counter(fact for finding in findings for fact in finding.missing)
    return findings[0]._replace(
        message=message,
        units=tuple(name for finding in findings for name in finding.units),
        pieces=tuple(id for finding in findings for id in finding.pieces),
        working=tuple(working),
        missing=tuple(fact for fact, _ in wanted.most_common(_FACTS_SHOWN)),
        explains=tuple(other for finding in findings for other in finding.explains),
    )


def unmapped_as_one(findings: Sequence[Finding], noun: str) -> Iterator[Finding]:
    """Before a map's terrain is known, every fight on it is in doubt."""
    unmapped = [
        finding
        for finding in findings
        if finding.severity == "doubtful" and finding.place and facts.terrain(finding.place) in finding.missing
    ]
    if len(unmapped) <= MOST_KEPT_APART:
        yield from findings
        return
    grouped_ids = set(map(id, unmapped))
    yield from (finding for finding in findings if id(finding) not in grouped_ids)
    message = f"{count(len(unmapped), noun)} could not be verified, because the defender's terrain is unknown."
    yield grouped(unmapped, message, [f"At {listing((finding.place for finding in unmapped), 60)}"])
