"""The JSON that scripts rely on."""

import json

from vassal_umpire.adapters.reports import summary
from vassal_umpire.core.findings import Finding, FoughtAttack, Period
from vassal_umpire.core.runner import Result

SCHEMA = 1
_LEFT_OUT = ("attacks", "markers", "names")  # of the coverage


def render(result: Result, full: bool = True) -> str:
    """JSON is always in full."""
    case, coverage = result.case, result.coverage
    return json.dumps(
        {
            "schema": SCHEMA,
            "files": [record.file for record in case.records],
            "module": {"name": case.module.name, "version": case.module.version},
            "game": case.game,
            "plugins": case.plugins,
            "settings": str(case.settings.path) if case.settings.path else None,
            "viewer": case.records[0].viewer,
            "fingerprint": result.fingerprint,
            "coverage": _coverage(result),
            "attacks": [_attack(attack) for attack in coverage.attacks],
            "findings": [_finding(finding) for finding in result.findings],
            "questions": [{**fact._asdict(), "doubts": doubts} for fact, doubts in result.questions],
        },
        indent=1,
    )


def _coverage(result: Result) -> dict[str, object]:
    fields = {name: value for name, value in vars(result.coverage).items() if name not in _LEFT_OUT}
    timeline = [_period(period) for period in result.coverage.timeline]
    return {**fields, "not_checked": summary.rules_not_checked(result), "timeline": timeline}


def _attack(attack: FoughtAttack) -> dict[str, object]:
    return {
        "file": attack.at.file,
        "step": attack.at.number,
        "location": attack.place.name if attack.place else None,
        "side": attack.side,
        "odds": attack.odds,
        "modifier": attack.modifier,
        "roll": attack.roll,
        "result": attack.result,
        "losses": {"attacker": attack.attacker_losses, "defender": attack.defender_losses},
    }


def _period(period: Period) -> dict[str, object]:
    ends = {"first": period.first, "last": period.last}
    steps = {end: step and {"file": step.file, "step": step.number} for end, step in ends.items()}
    return {"label": period.label, "source": period.source, **steps}


def _finding(finding: Finding) -> dict[str, object]:
    plain = ("id", "rule", "severity", "file", "step", "location", "units", "message", "citation", "working")
    return {
        **{name: getattr(finding, name) for name in (*plain, "phase", "plugin", "pieces", "accepted")},
        "map": finding.place.map if finding.place else None,
        "missing": [str(fact) for fact in finding.missing],
        "path": [place.name for place in finding.path],
    }
