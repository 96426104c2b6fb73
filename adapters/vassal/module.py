"""A module with its extensions."""

import zipfile
import zlib
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from vassal_umpire.adapters.vassal.archive import is_zip, open_archive, read_member, reading
from vassal_umpire.adapters.vassal.atlas import Atlas
from vassal_umpire.adapters.vassal.chat import ChatReader
from vassal_umpire.adapters.vassal.elements import Element, children, descendants, kind, parse_xml
from vassal_umpire.adapters.vassal.images import Images
from vassal_umpire.adapters.vassal.limits import MAX_GRAFT_DEPTH, MAX_XML_BYTES, Budget
from vassal_umpire.adapters.vassal.palette import Palette
from vassal_umpire.adapters.vassal.sequence import split
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Catalogue

_NAME_ATTRIBUTES = ("name", "entryName", "mapName")


class Module:
    def __init__(self, path: Path, root: Element, archives: Sequence[zipfile.ZipFile] = (), checksum: str = "") -> None:
        self.path = path
        self.root = root
        self.name = root.get("name", "")
        self.version = root.get("version", "")
        self.images = Images(archives)
        self.palette = Palette(root)
        self.atlas = Atlas(root, self.images)
        self.trackers = descendants(root, "TurnTracker")
        self.problems: list[str] = []
        sides = tuple(
            entry.text or "" for roster in children(root, "PlayerRoster") for entry in children(roster, "entry")
        )
        self.catalogue = Catalogue(self.name, self.version, path, checksum, sides, self.palette, self.palette.names)

    @cached_property
    def chat(self) -> ChatReader:
        return ChatReader(self.root)


def open_module(path: Path) -> Module:
    """Read a module, or return the one already read if neither it nor its extensions have changed."""
    with reading(path):
        folder = path.with_name(path.stem + "_ext")
        extensions = []
        if folder.is_dir():
            extensions = sorted(file for file in folder.iterdir() if file.is_file() and not file.name.startswith("."))
        stamps = tuple((file.stat().st_mtime_ns, file.stat().st_size) for file in (path, *extensions))
    return _load(path, tuple(extensions), stamps)


@lru_cache(maxsize=2)
def _load(path: Path, extensions: tuple[Path, ...], _stamps: object) -> Module:
    main = _build_file(path, MAX_XML_BYTES)
    if main is None or kind(main.root) not in ("GameModule", "BasicModule"):
        raise UmpireError(f"{path}: not a VASSAL module")
    checksum, size, archives, problems = zlib.crc32(main.data), len(main.data), [main.archive], []
    for file in extensions:
        with reading(file):
            is_extension = zipfile.is_zipfile(file) or file.suffix.lower() == ".vmdx"
        part = _build_file(file, MAX_XML_BYTES - size) if is_extension else None
        if part is not None and kind(part.root) == "ModuleExtension":
            checksum, size = zlib.crc32(part.data, checksum), size + len(part.data)
            archives.append(part.archive)
            try:
                whole = _graft(main.root, part.root)
            except OverflowError as error:
                raise UmpireError(f"{file}: {error}") from None
            if not whole:
                problems.append(f"Part of the extension {file.name} has no place in this module and was left out.")
    module = Module(path, main.root, archives, f"{checksum:08x}")
    module.problems = problems
    return module


class _BuildFile(NamedTuple):
    archive: zipfile.ZipFile
    data: bytes
    root: Element


def _build_file(path: Path, limit: int) -> _BuildFile | None:
    with reading(path):
        if not is_zip(path):
            return None
        archive = open_archive(path)
        name = next((name for name in ("buildFile.xml", "buildFile") if name in archive.NameToInfo), None)
        if name is None:
            return None
        data = read_member(archive, name, limit)
        return _BuildFile(archive, data, parse_xml(data, path))


def _graft(root: Element, extension: Element) -> bool:
    """Put each component where it belongs, and say whether all found a place."""
    parents: dict[str, Element] = {"": root}
    whole, budget = True, Budget()
    for element in children(extension, "ExtensionElement"):
        target = element.get("target", "")
        if (parent := parents.get(target)) is None:
            path = split(target, "/")
            parent = _follow(root, path, budget) if len(path) <= MAX_GRAFT_DEPTH else None
        if parent is None:
            whole = False
        else:
            parents[target] = parent
            parent.extend(element[:1])
    return whole


def _follow(parent: Element, path: list[str], budget: Budget) -> Element | None:
    """As ComponentPathBuilder: the child of that class and name, else any of that class that leads on."""
    if not path:
        return parent
    budget.spend(1 + 2 * len(parent))
    tag, name, *_ = [*split(path[0], ":"), None]
    alike = [child for child in parent if child.tag == tag]
    named = [child for child in alike if name and name in map(child.get, _NAME_ATTRIBUTES)]
    reached = (_follow(child, path[1:], budget) for child in named[:1] or alike)
    return next((element for element in reached if element is not None), None)
