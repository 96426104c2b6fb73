"""The module's piece slots: the prototypes and palette tabs behind each piece."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from vassal_umpire.adapters.vassal import traits
from vassal_umpire.adapters.vassal.elements import Element
from vassal_umpire.adapters.vassal.limits import MAX_PIECES, MAX_PROTOTYPES_PER_PIECE, MAX_TRAITS
from vassal_umpire.adapters.vassal.sequence import split, split_chain
from vassal_umpire.core.pieces import Face

_PROTOTYPE = re.compile(r"prototype;(?<=[/\t]prototype;)((?:\\[/;]|[^\\\t/;])*)")
_FRONT_OF_TWO = re.compile(r";([^;,]+\.\w{3,4}),[^;,]+\.\w{3,4};")
_TYPE, _STATE = 2, 3  # the fields of a definition: +/id/type/state
_DEEPEST_PROTOTYPE = 50
_SLOTS = ("VASSAL.build.widget.PieceSlot", "VASSAL.build.widget.CardSlot")


class Palette(Mapping[str, Face]):
    """Each slot's face as printed, read when it is first asked for."""

    def __init__(self, root: Element) -> None:
        self._slots = {slot.get("gpid") or f"#{n}": slot for n, slot in enumerate(root.iter(*_SLOTS))}
        self.names = {gpid: slot.get("entryName", "") for gpid, slot in self._slots.items()}
        definitions = root.iter("VASSAL.build.module.PrototypeDefinition")
        self._prototypes = {each.get("name", ""): each.text or "" for each in definitions}
        self._ancestry: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._tabs: dict[Element | None, tuple[str, ...]] = {None: ()}
        self._faces: dict[str, Face] = {}
        self.face = lru_cache(maxsize=MAX_PIECES)(self._face)  # each log of a game holds the same pieces

    def __len__(self) -> int:
        return len(self._slots)

    def __iter__(self) -> Iterator[str]:
        return iter(self._slots)

    def __getitem__(self, slot: str) -> Face:
        if slot not in self._faces:
            self._faces[slot] = self._printed(slot)
        return self._faces[slot]

    def _face(self, piece_type: traits.PieceType, gpid: str, *states: str) -> Face:
        """Old saves have no gpid, and a module's author may have used one again."""
        name, image, slot = piece_type.name, piece_type.image, self._slots.get(gpid)
        if slot is None or not (self.names[gpid] == name or self._shows(slot, name, image)):
            gpid = self._by_look.get((name, image), "")
        return self._made_from(gpid, piece_type, states)

    def _made_from(self, gpid: str, piece_type: traits.PieceType, states: Sequence[str]) -> Face:
        slot = self._slots.get(gpid)
        if slot is None:
            return traits.read_face(piece_type, states, (), (), "")
        return traits.read_face(piece_type, states, self._used_by(slot.text or ""), self._above(slot.getparent()), gpid)

    def _shows(self, slot: Element, name: str, image: str) -> bool:
        text = slot.text or ""
        return (image or name) in text or name.replace("/", "\\/") + "/" in text

    @cached_property
    def _by_look(self) -> dict[tuple[str, str], str]:
        looks: dict[tuple[str, str], str] = {}
        for gpid, slot in self._slots.items():
            definition = split(slot.text or "", "/")
            type_text = definition[_TYPE] if len(definition) > _TYPE else ""
            basic = split(type_text.rpartition("\t")[2], ";")
            if len(basic) <= traits.BASIC_NAME:
                continue
            name, image = basic[traits.BASIC_NAME], basic[traits.BASIC_IMAGE]
            looks.setdefault((name, image), gpid)
            # An older save shows on the Basic Piece the picture that the module now has in a two-sided layer.
            if not image and (front := _FRONT_OF_TWO.search(type_text)):
                looks.setdefault((name, front[1]), gpid)
        return looks

    def _used_by(self, definition: str) -> tuple[str, ...]:
        direct = tuple(_PROTOTYPE.findall(definition))
        if direct not in self._ancestry:
            found: dict[str, None] = {}
            pending = list(reversed(direct))
            while pending and len(found) < MAX_PROTOTYPES_PER_PIECE:
                name = pending.pop().replace("\\", "")
                if name not in found:
                    found[name] = None
                    pending += reversed(_PROTOTYPE.findall(self._prototypes.get(name, "")))
            self._ancestry[direct] = tuple(found)
        return self._ancestry[direct]

    def _above(self, widget: Element | None) -> tuple[str, ...]:
        if widget not in self._tabs:
            assert widget is not None
            parent = widget.getparent()
            name = widget.get("entryName") or widget.get("name") if parent is not None else None
            self._tabs[widget] = self._above(parent) + ((name,) if name else ())
        return self._tabs[widget]

    def _printed(self, gpid: str) -> Face:
        slot = self._slots[gpid]
        links = self._expand(slot.text or "", within=[], expanded=[])
        state = "\t".join(state for _, state in links)
        piece_type = traits.read_type("\t".join(text for text, _ in links))
        states = piece_type.chain.states(state) if piece_type else None
        if piece_type is None or states is None:
            return Face(slot.get("entryName", ""), slot=gpid)
        return self._made_from(gpid, piece_type, states)

    def _expand(self, definition: str, within: list[str], expanded: list[str]) -> list[tuple[str, str]]:
        """The type and state of each trait, with each prototype replaced by its own traits.

        `within` names the prototypes that hold this definition, and `expanded` gathers all that the piece has used.
        """
        fields = split(definition, "/")
        if len(fields) <= _STATE:
            return []
        links = []
        for text, state in zip(split_chain(fields[_TYPE]), split_chain(fields[_STATE]), strict=False):
            if not text.startswith("prototype;"):
                links.append((text.rstrip("\\").replace("\t", " "), state.rstrip("\\").replace("\t", " ")))
                continue
            name = split(text.rstrip("\\"), ";")[1]
            if name not in within and len(expanded) < MAX_PROTOTYPES_PER_PIECE and len(within) < _DEEPEST_PROTOTYPE:
                expanded.append(name)
                inner = self._expand(self._prototypes.get(name, ""), [*within, name], expanded)
                links += inner[:-1]  # without the prototype's own Basic Piece
        return links[-MAX_TRAITS:]
