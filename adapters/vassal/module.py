"""A module with its extensions."""

import zipfile
import zlib
from functools import cached_property, lru_cache
from pathlib import Path

from vassal_umpire.adapters.vassal.archive import (
    MAX_XML_BYTES,
    Element,
    children,
    is_zip,
    kind,
    parse_xml,
    read_member,
    reading,
)
from vassal_umpire.adapters.vassal.atlas import Atlas
from vassal_umpire.adapters.vassal.chat import ChatReader
from vassal_umpire.adapters.vassal.images import Images
from vassal_umpire.adapters.vassal.palette import Palette
from vassal_umpire.adapters.vassal.sequence import split
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.events import Catalogue

_NAME_ATTRIBUTES = ("name", "entryName", "mapName")


class Module:
    def __init__(self, path: Path, root: Element, archives: tuple[Path, ...] = (), checksum: str = "") -> None:
        self.path = path
        self.root = root
        self.name = root.get("name", "")
        self.version = root.get("version", "")
        self.images = Images(archives)
        self.palette = Palette(root)
        self.atlas = Atlas(root, self.images)
        self.trackers = children(root, "TurnTracker")
        self.problems: list[str] = []
        sides = tuple(entry.text or "" for roster in children(root, "PlayerRoster") for entry in roster)
        self.catalogue = Catalogue(self.name, self.version, path, checksum, sides, self.palette, self.palette.names)

    @cached_property
    def chat(self) -> ChatReader:
        return ChatReader(self.root)


def open_module(path: Path) -> Module:
    """Read a module, or return the one already read if neither it nor its extensions have changed."""
    with reading(path):
        folder = path.with_name(path.stem + "_ext")
        extensions = sorted(file for file in folder.iterdir() if file.is_file()) if folder.is_dir() else []
        stamps = tuple((file.stat().st_mtime_ns, file.stat().st_size) for file in (path, *extensions))
    return _load(path, tuple(extensions), stamps)


@lru_cache(maxsize=2)
def _load(path: Path, extensions: tuple[Path, ...], _stamps: object) -> Module:
    data = _build_file(path)
    with reading(path):
        root = None if data is None else parse_xml(data, path)
    if data is None or root is None or kind(root) not in ("GameModule", "BasicModule"):
        raise UmpireError(f"{path}: not a VASSAL module")
    checksum, archives, problems = zlib.crc32(data), [path], []
    for file in extensions:
        with reading(file):
            data = _build_file(file) if zipfile.is_zipfile(file) or file.suffix.lower() == ".vmdx" else None
            extension = None if data is None else parse_xml(data, file)
        if data is not None and extension is not None and kind(extension) == "ModuleExtension":
            checksum = zlib.crc32(data, checksum)
            archives.append(file)
            if not all([_graft(root, element) for element in children(extension, "ExtensionElement")]):  # noqa: C419
                problems.append(f"Part of the extension {file.name} has no place in this module and was left out.")
    module = Module(path, root, tuple(archives), f"{checksum:08x}")
    module.problems = problems
    return module


def _build_file(path: Path) -> bytes | None:
    with reading(path):
        if not is_zip(path):
            return None
        with zipfile.ZipFile(path) as archive:
            name = next((name for name in ("buildFile.xml", "buildFile") if name in archive.NameToInfo), None)
            return None if name is None else read_member(archive, name, MAX_XML_BYTES)


def _graft(root: Element, element: Element) -> bool:
    target = element.get("target", "")
    parent = _follow(root, split(target, "/") if target else [])
    if parent is not None:
        parent.extend(element[:1])
    return parent is not None


def _follow(parent: Element, path: list[str]) -> Element | None:
    """As ComponentPathBuilder: the child of that class and name, else any of that class that leads on."""
    if not path:
        return parent
    tag, name, *_ = [*split(path[0], ":"), None]
    alike = [child for child in parent if child.tag == tag]
    named = [child for child in alike if name and name in map(child.get, _NAME_ATTRIBUTES)]
    reached = (_follow(child, path[1:]) for child in named[:1] or alike)
    return next((element for element in reached if element is not None), None)
