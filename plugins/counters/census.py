"""What could be read of a module's counters, and the groups that one answer each would settle."""

import heapq
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Face
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.counters.clues import stem
from vassal_umpire.plugins.counters.readers import roster_of
from vassal_umpire.plugins.counters.roster import Trait, front_image
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.plugins.hexgame.units import Profile

# Which trait names a group, when several are shared by the same counters.
_PREFERRED = ("prototype", "tab", "property", "layer", "name", "image")
_KIND_NAMES = {"ground": "ground unit", "air": "air unit", "naval": "naval unit", "marker": "marker"}
_GROUPS_SHOWN = 8
_FIRST_WORD = re.compile(r"[^\W\d_]{2,}(?=[\s_-])")


class Group(NamedTuple):
    key: str  # a column of the roster
    value: str
    faces: Sequence[Face]
    lacks: str

    @property
    def examples(self) -> str:
        return listing(dict.fromkeys(face.title or front_image(face) for face in self.faces), 2)


class _Candidate(NamedTuple):
    """A trait that might name a group. The best sorts first."""

    minus_size: int
    preference: int
    length: int
    trait: Trait


class Census:
    def __init__(self, case: Case) -> None:
        counters = setup(case).counters
        self._needs = _needs(case)
        self._answered = _answered(case)
        in_play = [piece.face for piece in case.play.end.pieces.values() if piece.face and not piece.in_deck]
        self.faces = _all_faces(case, in_play)
        self.profiles = [counters.of_face(face) for face in self.faces]
        self._in_play = [counters.of_face(face) for face in in_play]

    def report(self) -> Iterator[str]:
        yield _recognised(self.profiles)
        if self._in_play:
            yield f"In the saved game: {_share(self._in_play)}."
        if units := [profile for profile in self.profiles if profile.kind == "ground"]:
            yield from _about_ground_units(units)
        if groups := self.groups():
            yield from _about_groups(groups)

    def lacks(self, profile: Profile) -> str:
        if profile.kind == "unrecognised":
            return "kind"
        if profile.kind != "ground":
            return ""
        has = {"side": profile.side, "size": profile.size, "ratings": profile.movement}
        return listing(need for need in self._needs if has[need] is None)

    def unsettled(self) -> Iterator[tuple[Face, Profile]]:
        for face, profile in zip(self.faces, self.profiles, strict=True):
            if self.lacks(profile):
                yield face, profile

    def groups(self) -> list[Group]:
        """The largest first. A group is only as large as the number of its counters that no earlier one has."""
        lacking = [self.lacks(profile) for profile in self.profiles]
        waiting = {number for number, lack in enumerate(lacking) if lack and lack != "ratings"}
        sharing = self._settling_traits(waiting)
        queue = [_candidate(trait, len(numbers)) for trait, numbers in sharing.items()]
        heapq.heapify(queue)
        groups = []
        while queue:
            best = heapq.heappop(queue)
            trait = best.trait
            fresh = waiting.intersection(sharing[trait])
            if len(fresh) == -best.minus_size:
                waiting -= fresh
                faces = [self.faces[number] for number in sharing[trait]]
                groups.append(Group(trait.key, trait.value, faces, lacks=lacking[min(fresh)]))
            elif len(fresh) > 1:
                heapq.heappush(queue, _candidate(trait, len(fresh)))
        return groups

    def _settling_traits(self, waiting: set[int]) -> dict[Trait, list[int]]:
        """With the counters that have each. One that other sorts of counter share would carry its answer to them."""
        sharing: dict[Trait, list[int]] = {}
        for number, face in enumerate(self.faces):
            for trait in _traits(face):
                sharing.setdefault(trait, []).append(number)
        return {
            trait: numbers
            for trait, numbers in sharing.items()
            if len(numbers) > 1 and waiting.issuperset(numbers) and self._alike(trait.key, numbers)
            if trait.plain not in self._answered  # what they still lack differs among them
        }

    def _alike(self, key: str, numbers: list[int]) -> bool:
        """Whether the module treats them as one sort of thing."""
        faces, profiles = [self.faces[n] for n in numbers], [self.profiles[n] for n in numbers]
        if not _all_the_same(profile.kind for profile in profiles):
            return False
        by_name = key in ("name", "image")
        if by_name and all(profile.side for profile in profiles):
            return True
        by_tab = "size" in self._needs and not by_name
        return _all_the_same(profile.side for profile in profiles) and _filed_together(faces, by_tab)


def _needs(case: Case) -> list[str]:
    """What the rules in play must know of a ground unit."""
    if "movement" not in case.plugins:
        return ["side"]
    return ["side", "size", "ratings"] if setup(case).family else ["side", "ratings"]


def _answered(case: Case) -> set[Trait]:
    return {Trait(key, value).plain for row in roster_of(case).own if row.front for key, value in row.keys.items()}


def _all_faces(case: Case, in_play: Sequence[Face]) -> list[Face]:
    printed = [face for face in case.module.printed.values() if face.name or front_image(face)]
    strays = {(face.name, front_image(face)): face for face in in_play if not face.slot}  # of an older version
    return [*printed, *strays.values()]


def _candidate(trait: Trait, size: int) -> _Candidate:
    return _Candidate(minus_size=-size, preference=_PREFERRED.index(trait.key), length=len(trait.value), trait=trait)


def _filed_together(faces: Sequence[Face], by_tab: bool) -> bool:
    if by_tab and not _all_the_same(face.tabs for face in faces):
        return False
    return _all_the_same(face.prototypes[:1] for face in faces)


def _all_the_same(values: Iterable[object]) -> bool:
    return len(set(values)) == 1


def _traits(face: Face) -> set[Trait]:
    traits = {Trait("prototype", name) for name in face.prototypes}
    traits |= {Trait("tab", "/".join(face.tabs[max(end - 2, 0) : end])) for end in range(1, len(face.tabs) + 1)}
    traits |= {Trait("layer", layer.name) for layer in face.layers if layer.name}
    for name, value in face.values:
        if not name.endswith(("_Level", "_Active")):
            traits.add(Trait("property", f"{name}={value}"))
    for key, text in (("name", face.name), ("image", front_image(face))):
        if text:
            traits.add(Trait(key, text))
        if word := _FIRST_WORD.match(stem(text)):
            traits.add(Trait(key, f"{word.group()} *"))
    return traits


def _recognised(profiles: Sequence[Profile]) -> str:
    kinds: Counter[str] = Counter(profile.kind for profile in profiles)
    found = listing(count(kinds[kind], name) for kind, name in _KIND_NAMES.items() if kinds[kind])
    return f"Recognised {_share(profiles)}: {found}." if found else f"Recognised {_share(profiles)}."


def _about_ground_units(units: Sequence[Profile]) -> Iterator[str]:
    sides = Counter(unit.side or "no side" for unit in units)
    yield f"Sides of the ground units: {listing(f'{side} {n:,}' for side, n in sides.most_common())}."
    rated = sum(unit.movement is not None for unit in units)
    sized = sum(unit.size is not None for unit in units)
    yield f"Of those {len(units):,}, {rated:,} have ratings and {sized:,} have a size."


def _about_groups(groups: Sequence[Group]) -> Iterator[str]:
    each = " each" if len(groups) > 1 else ""
    yield f"{count(len(groups), 'group')} can be settled with one row of the roster{each}:"
    for group in groups[:_GROUPS_SHOWN]:
        yield f"  {len(group.faces):5,} with the {group.key} '{group.value}' ({group.examples}): {group.lacks}?"


def _share(profiles: Sequence[Profile]) -> str:
    return f"{sum(profile.kind != 'unrecognised' for profile in profiles):,} of {count(len(profiles), 'counter')}"
