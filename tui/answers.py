"""A player's answer to a doubt, such as "1227 is mountain" or "weather = mud", kept in the file where it belongs."""

import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from vassal_umpire.adapters.files import read_text
from vassal_umpire.adapters.settings_file import read_settings, update_settings
from vassal_umpire.adapters.tables import append_rows, read_table
from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.findings import Fact
from vassal_umpire.core.runner import Result
from vassal_umpire.core.settings import CORE_SETTINGS, Settings
from vassal_umpire.core.words import fold, listing
from vassal_umpire.tui.choices import settings_path
from vassal_umpire.tui.session import Session

FORMS = "1227 is mountain · river from 1226 to 1227 · weather = mud"
_STATEMENT = re.compile(r"(.+?)(?:\s*=\s*|\s+(?:is|are|has)\s+(?:an?\s+)?)(.+?)\.?", re.IGNORECASE)
_HEXSIDE = re.compile(r"(?:an?\s+)?(.+?)\s+(?:between|from)\s+(\S+)\s+(?:and|to)\s+(\S+?)\.?", re.IGNORECASE)
_COLUMNS = ("hex", "feature", "towards")


def opening(fact: Fact) -> str:
    """How the answer to a question begins; nothing, if it cannot be answered here."""
    return {"terrain": f"{fact.subject} is ", "setting": f"{fact.subject} = "}.get(fact.kind, "")


def answer(session: Session, text: str) -> str:
    """Keep an answer, and say where. It is tried on a copy first, so that a slip never reaches the player's file."""
    result = session.verdict.result
    assert result
    text = " ".join(text.split())
    if side := _HEXSIDE.fullmatch(text):
        return _keep_terrain(session, result, side[2], [side[1]], side[3])
    statement = _STATEMENT.fullmatch(text)
    if not statement:
        raise UmpireError(f"Write it like one of these: {FORMS}")
    subject, value = statement.groups()
    keys = {fold(setting.key): setting.key for setting in (*CORE_SETTINGS, *session.registry.settings)}
    if ("=" in text and not result.case.gazetteer.find(subject)) or fold(subject).removeprefix("the ") in keys:
        return _keep_setting(session, keys.get(fold(subject).removeprefix("the "), subject), value)
    return _keep_terrain(session, result, subject.removeprefix("hex "), re.split(r"\s*,\s*|\s+and\s+", value))


def _keep_setting(session: Session, key: str, written: str) -> str:
    try:
        value = tomllib.loads(f"value = {written}")["value"]
    except (ValueError, RecursionError):
        value = {"yes": True, "true": True, "no": False, "false": False}.get(fold(written), written.strip("\"'"))
    path = settings_path(session.request.settings())
    request = session.request

    def check(draft: Path) -> None:
        stored = Settings(read_settings(draft).values, path)
        session.trial(stored.overridden(request.enable, request.disable, game=request.game, **request.values))

    _write(path, lambda file: update_settings(file, {key: value}), check)
    return f"{key} = {written} is kept in {path.name}."


def _keep_terrain(session: Session, result: Result, name: str, features: list[str], towards: str = "") -> str:
    case = result.case
    family = session.registry.games[session.registry.game(case.game)]
    if not family or all(each.key != "terrain" for each in session.registry.plugins[family].about.settings):
        raise UmpireError(f"This game has no terrain.csv; `umpire rules {family or case.game}` names its tables")
    hex, other = (case.gazetteer.unique_name(case.place(each)) if each else "" for each in (name, towards))
    path = case.settings.file("terrain") or case.settings.folder / "terrain.csv"
    rows = [dict(zip(_COLUMNS, (hex, fold(feature), other), strict=True)) for feature in features]
    terrain: list[str] = []

    def check(draft: Path) -> None:
        if other and "towards" not in read_table(draft).rows(*_COLUMNS[:2])[-1].cells:
            raise UmpireError(f"{path.name} needs a column 'towards' for rivers and roads")
        trial = session.trial(session.request.settings().overridden(terrain=draft))
        for gap in set(trial.coverage.not_checked) - set(result.coverage.not_checked):
            if any(fold(feature) in gap for feature in features):
                raise UmpireError(gap)
        terrain.extend(_terrain(trial.case, hex))

    _write(path, lambda file: append_rows(file, _COLUMNS, rows), check)
    stated = f"The {features[0]} from {hex} to {other}" if other else f"{hex} is {listing(terrain or features)}; that"
    return f"{stated} is kept in {path.name}."


def _terrain(case: Case, name: str) -> tuple[str, ...]:
    place = case.place(name)
    described = case.ask("umpire_describe", position=case.play.end, places=[place])
    return tuple(described[place].terrain) if described else ()


def _write(path: Path, change: Callable[[Path], None], check: Callable[[Path], None]) -> None:
    with TemporaryDirectory() as folder:
        draft = Path(folder, path.name)
        if path.exists():
            draft.write_bytes(read_text(path).encode())
        try:
            change(draft)
            check(draft)
        except UmpireError as error:
            cause = re.sub(rf"^{re.escape(str(draft))}(?:, row \d+)?: ", "", str(error))
            raise UmpireError(cause.removeprefix(f"{path}: ")) from None
    change(path)
