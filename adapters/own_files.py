"""Telling the player's own settings, tables and module from those that came with a log."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from vassal_umpire.adapters.rulings import rulings_path
from vassal_umpire.adapters.settings_file import NAME, find_settings, read_settings, settings_above
from vassal_umpire.adapters.vassal.finder import find_module, game_title, saves_in
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.adapters.vassal.stream import saved_with
from vassal_umpire.core.case import Case
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import listing

_MODULE_SUFFIXES = (".vmod", ".mod")


def settings_around(files: Sequence[Path]) -> list[Path]:
    """Those at or above any of the files, or the current folder. The nearest to the first file is first."""
    found: dict[Path, Path] = {}
    for path in (*(path for file in files for path in settings_above(file)), *reversed(settings_above(Path()))):
        found.setdefault(path.resolve(), path)
    return list(found.values())


def candidate_settings(files: Sequence[Path], module: Path | None = None) -> list[Path]:
    """The nearest to the first file, and others unless they are plainly for another module. The likeliest last."""
    nearest, first = find_settings(files[0]), files[0]
    others = [path for path in settings_around(files) if path != nearest]
    if others:
        played = [module] if module else saves_in(first)[-1:] if first.is_dir() else [first]
        title = _title(played[0]) if played else ""
        others = [path for path in others if _may_be_for(path, title)]
    candidates = [nearest, *others] if nearest else others
    current = current_settings(candidates)
    return sorted(candidates, key=lambda path: path == current)


def current_settings(among: Iterable[Path]) -> Path | None:
    """The nearest of them at or above the current folder."""
    by_place = {path.resolve(): path for path in among}
    return next((by_place[path.resolve()] for path in settings_above(Path()) if path.resolve() in by_place), None)


def is_alone(settings: Path) -> bool:
    """With no module or table beside it."""
    return not any(path.suffix.lower() in (".csv", *_MODULE_SUFFIXES) for path in _files_in(settings.parent))


def _may_be_for(path: Path, title: str) -> bool:
    settings = read_settings(path).overridden()
    named = settings.file("module")
    titles = {_title(module) for module in ([named] if named else _modules_in(settings.folder))}
    return not title or not titles or not titles.isdisjoint(("", title))


def module_for(save: Path, settings: Settings) -> Path:
    """For settings that name no module: one in their folder comes before one that lies with the save."""
    wanted = saved_with(save)
    own = _modules_in(settings.folder) if settings.path else []
    if wanted.get("name"):
        own = [module for module in own if _title(module) == game_title(wanted["name"])]
    if not own or (len(own) > 1 and not wanted.get("name")):
        return find_module(save)
    if same_version := [module for module in own if _about(module).get("version") == wanted.get("version")]:
        return same_version[0]
    try:
        found = find_module(save)
    except UmpireError:
        return own[0]
    return own[0] if _came_with(found, save, settings) else found


def note_what_came_with_the_files(case: Case, tables: Iterable[str], module_is_named: bool) -> None:
    """Say which of it was passed over, and which was used for want of the player's own."""
    settings, module = case.settings, case.module.path
    if settings.path is None:
        return
    read = [settings.path, rulings_path(settings), module, *(table.path for table in case.tables_read.values())]
    names = {NAME, f"{NAME}.txt", "rulings.csv", *(f"{key}.csv" for key in tables), *(p.name.lower() for p in read)}
    used = {path.resolve() for path in read}
    for folder in dict.fromkeys(record.path.resolve().parent for record in case.records):
        beside = [path for path in _files_in(folder) if path.name.lower() in names and path.resolve() not in used]
        if beside and folder != settings.folder.resolve():
            unused = listing((path.name for path in beside), None)
            case.coverage.notes.append(f"Not used: {unused} in {folder}. The rules are those of {settings.path}.")
    if not module_is_named and any(_came_with(module, record.path, settings) for record in case.records):
        case.coverage.could_not_check(
            f"Whether {module}, which lies with the files, is the module that you agreed on. "
            f"Name your own in {settings.path}."
        )


def _came_with(module: Path, save: Path, settings: Settings) -> bool:
    folder = module.resolve().parent
    return folder in save.resolve().parents[:2] and not settings.folder.resolve().is_relative_to(folder)


def _title(path: Path) -> str:
    """Of a module, or of the one that made a save. Nothing if it cannot be told."""
    return game_title(_about(path).get("name", ""))


def _about(path: Path) -> dict[str, str]:
    try:
        about = dict(saved_with(path))
        if not about and path.suffix.lower() in _MODULE_SUFFIXES:
            module = open_module(path)
            about = {"name": module.name, "version": module.version}
    except UmpireError:
        return {}
    return about


def _modules_in(folder: Path) -> list[Path]:
    return [path for path in _files_in(folder) if path.suffix.lower() in _MODULE_SUFFIXES]


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError:
        return []
