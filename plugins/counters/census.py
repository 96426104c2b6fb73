"""What could be read of a module's counters, and the groups that one answer each would settle."""

import heapq
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vassal_umpire.api import Case, Face
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.counters.clues import stem
from vassal_umpire.plugins.counters.roster import front_image, plain
from vassal_umpire.plugins.counters.roster_warnings import roster_of
from vassal_umpire.plugins.hexgame.game import setup
from vassal_umpire.plugins.hexgame.units import Profile

# Which trait names a group, when several are shared by the same counters.
_PREFERRED = ("prototype", "tab", "property", "layer", "name", "image")
_KIND_NAMES = {"ground": "ground unit", "air": "air unit", "naval": "naval unit", "marker": "marker"}
_FIRST_WORD = re.compile(r"[^\W\d_]{2,}(?=[\s_-])")


class Group(NamedTuple):
    key: str  # a column of the roster
    value: str
    faces: Sequence[Face]
    lacks: str

    @property
    def examples(self) -> str:
        return listing(dict.fromkeys(face.title or front_image(face) for face in self.faces), 2)


class Census:
    def __init__(self, case: Case) -> None:
        recogniser = setup(case).counters
        self._needs = ["side"]
        if "movement" in case.plugins:
            self._needs += ["size", "ratings"] if setup(case).family else ["ratings"]
        in_play = [piece.face for piece in case.play.end.pieces.values() if piece.face and not piece.in_deck]
        printed = [face for face in case.module.printed.values() if face.name or front_image(face)]
        strays = {(face.name, front_image(face)): face for face in in_play if not face.slot}  # of an older version
        self.faces = [*printed, *strays.values()]
        self._answered = {
            (key, plain(key, value)) for row in roster_of(case).own if row.front for key, value in row.keys.items()
        }
        self.profiles = [recogniser.of_face(face) for face in self.faces]
        self._in_play = [recogniser.of_face(face) for face in in_play]

    def summary(self) -> Iterator[str]:
        kinds: Counter[str] = Counter(profile.kind for profile in self.profiles)
        found = listing(count(kinds[kind], name) for kind, name in _KIND_NAMES.items() if kinds[kind])
        yield f"Recognised {_share(self.profiles)}{': ' * bool(found)}{found}."
        if self._in_play:
            yield f"In the saved game: {_share(self._in_play)}."
        if units := [profile for profile in self.profiles if profile.kind == "ground"]:
            sides = Counter(unit.side or "no side" for unit in units)
            yield f"Sides of the ground units: {listing(f'{side} {n:,}' for side, n in sides.most_common())}."
            rated, sized = sum(u.movement is not None for u in units), sum(u.size is not None for u in units)
            yield f"Of those {len(units):,}, {rated:,} have ratings and {sized:,} have a size."

    def lacks(self, profile: Profile) -> str:
        if profile.kind != "ground":
            return "kind" * (profile.kind == "unrecognised")
        has = {"side": profile.side, "size": profile.size, "ratings": profile.movement}
        return listing(need for need in self._needs if has[need] is None)

    def unsettled(self) -> list[tuple[Face, Profile]]:
        return [each for each in zip(self.faces, self.profiles, strict=True) if self.lacks(each[1])]

    def groups(self) -> list[Group]:
        """The largest first. A trait that counters of another kind or side share would carry its answer to them too."""
        sharing: dict[tuple[str, str], list[int]] = {}
        for number, face in enumerate(self.faces):
            for trait in _traits(face):
                sharing.setdefault(trait, []).append(number)
        lacking = [self.lacks(profile) for profile in self.profiles]
        waiting = {number for number, lack in enumerate(lacking) if lack and lack != "ratings"}
        queue = [
            (-len(numbers), _PREFERRED.index(key), len(value), key, value)
            for (key, value), numbers in sharing.items()
            if len(numbers) > 1 and waiting.issuperset(numbers) and self._alike(key, numbers)
            if (key, plain(key, value)) not in self._answered  # what they still lack differs among them
        ]
        groups = []
        heapq.heapify(queue)
        while queue:
            size, *rank, key, value = heapq.heappop(queue)
            fresh = waiting.intersection(sharing[key, value])
            if len(fresh) == -size:
                waiting -= fresh
                faces = [self.faces[number] for number in sharing[key, value]]
                groups.append(Group(key, value, faces, lacking[min(fresh)]))
            elif len(fresh) > 1:
                heapq.heappush(queue, (-len(fresh), *rank, key, value))  # type: ignore[misc]
        return groups

    def _alike(self, key: str, numbers: list[int]) -> bool:
        """Whether the module treats them as one sort of thing."""
        faces, profiles = [self.faces[n] for n in numbers], [self.profiles[n] for n in numbers]
        if len({profile.kind for profile in profiles}) > 1:
            return False
        by_name = key in ("name", "image")
        if by_name and all(profile.side for profile in profiles):
            return True
        by_tab = "size" in self._needs and not by_name
        return len({(p.side, f.prototypes[:1], by_tab and f.tabs) for f, p in zip(faces, profiles, strict=True)}) == 1


def _traits(face: Face) -> set[tuple[str, str]]:
    traits = {("prototype", name) for name in face.prototypes}
    traits |= {("tab", "/".join(face.tabs[max(end - 2, 0) : end])) for end in range(1, len(face.tabs) + 1)}
    traits |= {("layer", layer.name) for layer in face.layers if layer.name}
    traits |= {
        ("property", f"{name}={value}") for name, value in face.values if not name.endswith(("_Level", "_Active"))
    }
    for key, text in (("name", face.name), ("image", front_image(face))):
        traits |= {(key, text)} if text else set()
        traits |= {(key, f"{word[0]} *")} if (word := _FIRST_WORD.match(stem(text))) else set()
    return traits


def _share(profiles: Sequence[Profile]) -> str:
    return f"{sum(profile.kind != 'unrecognised' for profile in profiles):,} of {count(len(profiles), 'counter')}"
