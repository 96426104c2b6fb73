"""A result as one HTML file that needs nothing else and runs nothing."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path

from vassal_umpire.adapters.reports import attacks, summary
from vassal_umpire.adapters.reports.artwork import Artwork
from vassal_umpire.adapters.reports.digest import course_of_play
from vassal_umpire.adapters.reports.entries import TITLES, ReportEntry, entries, standing, tally
from vassal_umpire.adapters.reports.picture import escape, figure
from vassal_umpire.adapters.reports.scene import scene_of
from vassal_umpire.adapters.reports.summary import Section
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.core.case import Case
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import listing

MOST_PICTURES = 150  # so that the file can be e-mailed
_FEWEST_INDEXED, _LONGEST_OPEN_INDEX = 3, 12  # findings
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


class _Illustrator:
    def __init__(self, case: Case, full: bool) -> None:
        assert isinstance(case.geography, Maps)
        self._case, self._maps, self._full = case, case.geography, full
        self._drawn = self._left_out = 0
        self.artwork = Artwork(self._maps.images)

    def picture(self, entry: ReportEntry) -> str:
        if self._drawn >= MOST_PICTURES and not self._full:
            self._left_out += entry.finding.place is not None
            return ""
        scene = scene_of(self._case, entry.finding)
        if scene is None:
            return ""
        self._drawn += 1
        return figure(scene, entry.finding, self._maps.layout(scene.map).boards, self.artwork)

    @property
    def shortfall(self) -> Section:
        lines = [f"Only the first {MOST_PICTURES} are drawn; --full draws all."] if self._left_out else []
        if self.artwork.problems:
            lines.append(f"Too large or damaged, and so not drawn: {listing(self.artwork.problems)}.")
        return Section("Pictures", lines)


def render(result: Result, full: bool = False) -> str:
    """`full` shortens no list, and draws every picture."""
    listed = entries(result, full)
    illustrator = _Illustrator(result.case, full)
    title, warning = escape(summary.title(result)), summary.warning(result)
    body = [
        f'<p class="verdict illegal" role="alert">{escape(warning)}</p>' if warning else "",
        f"<h1>{title}</h1>",
        f'<p class="verdict {_tone(result)}">{escape(summary.outcome(result))}</p>',
        f"<p>{escape(summary.scope(result))}</p>",
        _section(summary.failures(result)),
        _contents([entry for each in listed.values() for entry in each]),
    ]
    for kind, heading in TITLES.items():
        if kind == "doubtful":
            body.append(_section(summary.questions(result)))
        body += _findings(heading, listed[kind], illustrator) if kind in listed else []
    body.append(_attacks(result))
    closing = [*course_of_play(result.case, full), illustrator.shortfall, *summary.closing_sections(result, full)]
    page = [
        '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f'<meta name="viewport" content="width=device-width, initial-scale=1"><title>{title}</title>',
        f"<style>{files(__package__).joinpath('report.css').read_text('utf-8')}</style></head><body><main>",
        *body,
        *map(_section, closing),
        f'</main><svg class="stock" aria-hidden="true"><defs>{"".join(illustrator.artwork.definitions)}</defs></svg>',
        "</body></html>",
    ]
    # In ASCII, it survives whatever encoding a shell or a mail program gives it.
    return "\n".join(filter(None, page)).encode("ascii", "xmlcharrefreplace").decode()


def _tone(result: Result) -> str:
    if result.exit_code:
        return "illegal"
    return "doubtful" if result.counts["doubtful"] or summary.no_move_was_checked(result) else "clean"


def _contents(listed: Sequence[ReportEntry]) -> str:
    if len(listed) < _FEWEST_INDEXED:
        return ""
    rows = "".join(
        f'<tr><td><a href="#{e.finding.id}">{e.number}</a></td><td>{_badge(e)}</td><td>{escape(e.finding.rule)}</td>'
        f"<td>{escape(e.finding.where)}</td><td>{escape(_when(e))}</td></tr>"
        for e in listed
    )
    opened = " open" if len(listed) <= _LONGEST_OPEN_INDEX else ""
    heads = "".join(f"<th>{head}</th>" for head in ("No.", "Verdict", "Rule", "Where", "When"))
    return (
        f"<details{opened}><summary>Findings by rule: {escape(tally(listed))}</summary>"
        f"<table><tr>{heads}</tr>{rows}</table></details>"
    )


def _findings(heading: str, listed: Sequence[ReportEntry], illustrator: _Illustrator) -> Iterator[str]:
    yield f"<h2>{heading} ({len(listed):,})</h2>"
    for entry in listed:
        finding = entry.finding
        remarks = "".join(f"<dt>{label}</dt><dd>{escape(text)}</dd>" for label, text in entry.remarks)
        yield (
            f'<article id="{finding.id}" class="{standing(finding)}"><div>'
            f'<p class="when">{_badge(entry)} {escape(_when(entry))}</p>'
            f"<h3>{entry.number}. {escape(finding.message)}</h3>{_list(entry.working)}<dl>{remarks}</dl>"
            f'<p class="when">{escape(finding.rule)}, id <code>{finding.id}</code></p>'
            f"</div>{illustrator.picture(entry)}</article>"
        )


def _attacks(result: Result) -> str:
    fought = result.coverage.attacks
    if not fought:
        return ""
    headings = (*attacks.HEADINGS, "Attacker's losses", "Defender's losses")
    rows = [_row("th", headings)]
    for file, within in attacks.by_file(result).items():
        if len(result.case.records) > 1:
            rows.append(f'<tr><th class="file" colspan="{len(headings)}">{escape(Path(file).name)}</th></tr>')
        for attack in within:
            losses = (", ".join(attack.attacker_losses), ", ".join(attack.defender_losses))
            rows.append(_row("td", (*attacks.cells(attack), *losses)))
    return (
        f'<section class="attacks"><h2>Attacks ({len(fought):,})</h2><p>{escape(attacks.key_to_signs(fought))}</p>'
        f"<table>{''.join(rows)}</table></section>"
    )


def _row(tag: str, cells: Sequence[str]) -> str:
    return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"


def _when(entry: ReportEntry) -> str:
    return ", ".join(filter(None, [entry.group, entry.moment]))


def _badge(entry: ReportEntry) -> str:
    return f'<span class="badge {standing(entry.finding)}">{standing(entry.finding)}</span>'


def _section(section: Section) -> str:
    items = _list(section.lines, section.beneath)
    return f"<section><h2>{escape(section.title)}</h2>{items}</section>" if items else ""


def _list(lines: Sequence[str], beneath: Mapping[int, Sequence[str]] = {}) -> str:
    items = "".join(f"<li>{escape(line)}{_list(beneath.get(index, ()))}</li>" for index, line in enumerate(lines))
    return f"<ul>{items}</ul>" if items else ""
