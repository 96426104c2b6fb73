"""Run the plugins on the evidence, and put their findings in order."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from vassal_umpire.core.case import Case, Evidence
from vassal_umpire.core.errors import PluginError, UmpireError
from vassal_umpire.core.events import Step
from vassal_umpire.core.findings import SEVERITIES, Coverage, Fact, Finding
from vassal_umpire.core.fingerprint import terms_of
from vassal_umpire.core.plugins import Game, Loaded, Registry, manager_for
from vassal_umpire.core.rulings import NO_RULINGS, Rulings, digest, ids, let_stand
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import count, listing


class Result(NamedTuple):
    case: Case
    findings: Sequence[Finding]  # in order of play
    terms: Mapping[str, str]  # a digest of each thing besides the play that the verdict turns on

    @property
    def fingerprint(self) -> str:
        return digest(sorted(self.terms.items()))

    @property
    def coverage(self) -> Coverage:
        return self.case.coverage

    @property
    def counts(self) -> Counter[str]:
        return Counter(finding.severity for finding in self.findings)

    @property
    def exit_code(self) -> int:
        return 2 if self.coverage.failures else int(bool(self.counts["illegal"]))

    @property
    def questions(self) -> list[tuple[Fact, int]]:
        """The missing facts, each with the number of doubts that turn on it, most useful first."""
        worth: dict[Fact, float] = {}
        doubts: Counter[Fact] = Counter()
        for finding in self.findings:
            if finding.severity != "doubtful":
                continue
            for fact in finding.missing:
                worth[fact] = worth.get(fact, 0) + 1 / len(finding.missing)
                doubts[fact] += 1
        return [(fact, doubts[fact]) for fact in sorted(worth, key=lambda fact: -worth[fact])]


def open_case(evidence: Evidence, settings: Settings, registry: Registry, without: Iterable[str] = ()) -> Case:
    """The case with its plugins chosen, and nothing judged yet."""
    # A plugin that failed to load cannot declare its settings, which are then not misspellings.
    settings = settings.validated(registry.settings, lenient=bool(registry.broken))
    settings, notes = _migrated(settings, registry)
    game = _game(evidence, settings, registry)
    plugins: list[Loaded] = [p for p in registry.choose(game, settings) if p.about.name not in without]
    manager, refused = manager_for(plugins)
    case = Case(evidence, game.name, settings, manager, [p.about.name for p in plugins if p.about.name not in refused])
    case.coverage.notes += notes
    for name, why in sorted({**registry.broken, **refused}.items()):
        if name not in settings["disable"]:
            case.coverage.failures.append(f"The plugin {name} could not be loaded: {why}")
    return case


def judge(
    evidence: Evidence,
    settings: Settings,
    registry: Registry,
    rulings: Rulings = NO_RULINGS,
    checkpoint: Callable[[], None] = lambda: None,  # called before each plugin; it may raise to abandon the check
) -> Result:
    crashed: dict[str, str] = {}
    unreliable = False
    while True:
        case = open_case(evidence, settings, registry, crashed)
        try:
            findings = _collect(case, checkpoint)
            break
        except PluginError as error:
            crashed[error.plugin] = str(error)
            unreliable |= case.overrides_decisions(error.plugin)
    case.coverage.failures += [
        f"The plugin {name} crashed, so its rules did not run: {why}" for name, why in crashed.items()
    ]
    if unreliable or set(case.settings["enable"]) - set(case.plugins) - crashed.keys():
        # A house rule that did not run might have made these legal.
        findings = [each._replace(severity="doubtful") if each.severity == "illegal" else each for each in findings]
    _note_the_reading(evidence, case)
    findings = let_stand(_finish(case, findings), rulings, case.coverage)
    return Result(case, findings, terms_of(case, registry, rulings))


def _migrated(settings: Settings, registry: Registry) -> tuple[Settings, list[str]]:
    notes = []
    for _, plugin in sorted(registry.plugins.items()):
        if plugin.about.migration and (migrated := plugin.about.migration(settings)):
            settings, note = migrated
            notes.append(note)
    return settings, notes


def _game(evidence: Evidence, settings: Settings, registry: Registry) -> Game:
    if settings["game"]:
        return registry.game(settings["game"])
    if game := registry.game_of_module(evidence.module.name):
        return game
    raise UmpireError(
        f"{evidence.records[0].path}: no game is chosen. Give --game NAME (umpire rules lists them, and "
        "--game none suits any module), or write a settings file with umpire init"
    )


def _collect(case: Case, checkpoint: Callable[[], None]) -> list[Finding]:
    findings = []
    for implementation in case.implementations("umpire_check"):
        checkpoint()
        name = implementation.plugin_name
        answer = case.call(implementation) or []
        if type(answer) not in (list, tuple):  # a lone Finding is a tuple too
            answer = [answer]
        for finding in answer:
            if not isinstance(finding, Finding) or finding.severity not in SEVERITIES:
                raise PluginError(
                    name, TypeError("umpire_check must yield Findings that are illegal, doubtful or note")
                )
            findings.append(finding._replace(plugin=name))
    return findings


class _Moment(NamedTuple):
    file: int
    step: int


class _Phase(NamedTuple):
    label: str
    first: _Moment
    last: _Moment


class _OrderOfPlay:
    def __init__(self, case: Case) -> None:
        last = case.records[-1]
        self.ending = last.steps[-1] if last.steps else Step(last.file, 0, ())
        self._files = {record.file: index for index, record in enumerate(case.records)}
        self._phases = [
            _Phase(period.label, self.when(period.first), self.when(period.last))
            for period in case.coverage.timeline
            if period.first and period.last
        ]

    def when(self, step: Step) -> _Moment:
        return _Moment(self._files.get(step.file, 0), step.number)

    def phase_at(self, step: Step) -> str:
        moment = self.when(step)
        return next((phase.label for phase in self._phases if phase.first <= moment <= phase.last), "")


def _finish(case: Case, findings: Sequence[Finding]) -> list[Finding]:
    """One finding for each mistake, in order of play, each with its phase and id."""
    order = _OrderOfPlay(case)
    kept = _one_for_each_mistake(findings)
    kept.sort(key=lambda f: (order.when(f.at or order.ending), _rank(f), f.location or "", f.rule, f.message))
    placed = []
    for finding in kept:
        at = finding.at or order.ending
        placed.append(finding._replace(at=at, phase=finding.phase or order.phase_at(at)))
    return [finding._replace(id=id) for finding, id in zip(placed, ids(placed), strict=True)]


def _rank(finding: Finding) -> int:
    """Lowest for the gravest."""
    return SEVERITIES.index(finding.severity)


def _one_for_each_mistake(findings: Sequence[Finding]) -> list[Finding]:
    """Without those that another finding, at least as grave, explains."""
    explained: dict[object, int] = {}  # the rank of the gravest explanation
    for finding in findings:
        for other in finding.explains:
            explained[other] = min(explained.get(other, len(SEVERITIES)), _rank(finding))
    kept = []
    for finding in findings:
        mistake = (finding.rule, finding.place)
        if mistake in finding.explains or mistake not in explained or _rank(finding) < explained[mistake]:
            kept.append(finding)
    return kept


def _note_the_reading(evidence: Evidence, case: Case) -> None:
    coverage = case.coverage
    coverage.notes += evidence.notes
    coverage.concealed = sum(p.concealed == "masked" and not p.in_deck for p in case.play.end.pieces.values())
    for problem in case.geography.problems:
        coverage.could_not_check(problem)
    coverage.checked = +coverage.checked  # without what there was none of
    skipped: Counter[str] = Counter()
    for record in case.records:
        skipped |= Counter(record.skipped)
    if skipped:
        coverage.notes.append(f"Skipped in reading: {listing(f'{what} ({n:,})' for what, n in skipped.items())}.")
    if not case.plugins:
        coverage.failures.append("No rule is in play, so nothing was checked.")
    steps = sum(len(record.steps) for record in case.records)
    if undone := sum(len(record.undone) for record in case.records):
        coverage.notes.append(f"Of {count(steps, 'step')}, {undone:,} that the players undid did not count.")
