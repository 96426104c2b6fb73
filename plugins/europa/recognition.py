"""From a piece to a Europa unit, marker or unknown."""

from vassal_umpire.api import Case, Face, Piece
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.europa import clues, notation, rulebook
from vassal_umpire.plugins.europa.dates import Date, date
from vassal_umpire.plugins.europa.notation import Clue
from vassal_umpire.plugins.europa.units import Kind, Profile

_SIZELESS = {"fort", "position", "truck"}


class Recogniser:
    def __init__(self, case: Case) -> None:
        self._edition = rulebook.edition(case)
        self._res = rulebook.section(case, "res")
        words = rulebook.data("notation")
        self._stated = {self._nation(name): str(side) for name, side in case.settings["sides"].items()}
        self._sides = {nation: side for side, nations in words["sides"].items() for nation in nations}
        self._sides |= self._edition.get("sides", {})
        self._sides |= {nation: self._sides.get(self._nation(side), side) for nation, side in self._stated.items()}
        self._profiles: dict[object, Profile] = {}
        self._concealed: dict[str | None, Profile] = {}

    def profile(self, piece: Piece) -> Profile:
        if piece.face is not None:
            return self.of_face(piece.face)
        if piece.owner not in self._concealed:
            self._concealed[piece.owner] = Profile("concealed", side=self.side_named(piece.owner or ""))
        return self._concealed[piece.owner]

    def of_face(self, face: Face) -> Profile:
        texts = clues.texts(face)
        profile = self._profiles.get(texts)
        if profile is None:
            profile = self._profiles[texts] = self._classify(clues.gather(texts), texts)
        return profile

    def name(self, face: Face, profile: Profile) -> str:
        """A blank counter is called by what it has been made into."""
        title = face.title or clues.stem(face.image)
        if not face.labels or profile.kind != "ground" or notation.read(title).ratings:
            return title
        shown = [label for label in face.labels if label and "$" not in label and not notation.read(label).ratings]
        words = (profile.nation or title, profile.ratings, *sorted(profile.types), profile.size, *shown)
        return " ".join(filter(None, words))

    def cadre(self, face: Face) -> Profile | None:
        """The cadre on a counter's other side, if any setting of one layer shows one."""
        for index, layer in enumerate(face.layers):
            for level in range(1, len(layer.images) + 1):
                layers = (*face.layers[:index], layer._replace(level=level), *face.layers[index + 1 :])
                other = self.of_face(face._replace(layers=layers))
                if other.size == "cadre":
                    return other
        return None

    def side_named(self, text: str) -> str | None:
        """The side that a name such as 'Soviet player' stands for."""
        words = f" {fold(text)} "
        own = next((side for side in dict.fromkeys(self._sides.values()) if f" {fold(side)} " in words), None)
        return own or self._sides.get(notation.read(text).nation or "")

    def may_have_changed_sides(self, profile: Profile, turn: Date | None) -> bool:
        since = rulebook.data("notation")["changes-sides"].get(profile.nation)
        return bool(since) and profile.nation not in self._stated and (turn is None or turn >= date(since))

    def _nation(self, name: str) -> str:
        return notation.read(name).nation or name

    def _classify(self, clue: Clue, texts: clues.Texts) -> Profile:
        nation = clue.nation or next(
            (n for n in self._stated for text in (texts.title, *texts.behind) if _names(text, n)), None
        )
        side = self._sides.get(nation or "")
        named = texts.title or clues.stem(texts.image)
        marker = "" if clue.ratings else notation.marker_named(named)
        if not marker and not clue.ratings and not clue.service:
            marker = clue.size if clue.size in ("army", "corps") and not clue.types - {"ss"} else ""
            marker = marker or (
                "other" if not clue.size and any("marker" in text.lower() for text in texts.behind) else ""
            )
        kind: Kind = (
            "marker" if marker else "air" if clue.service == "air" else "naval" if clue.service else "unrecognised"
        )
        if kind != "unrecognised" or not (clue.ratings or (clue.size and clue.types and not texts.labels)):
            supply = clue.supply or int(marker == "supply")
            isolated = marker == "isolated" or clue.isolated
            return Profile(kind, nation, side, marker=marker, supply=supply, isolated=isolated)
        size = "none" if "position" in clue.types or (not clue.size and clue.types & _SIZELESS) else clue.size
        size = "corps" if size == "army" else size
        res = 0 if size == "none" else self._res[size or "battalion"]
        if nation == "Italian" and size == "division":
            res = self._edition.get("italian-division-res", res)
        ratings = clue.ratings or (None, None, None)
        return Profile(
            "ground", nation, side, size, clue.types, *ratings, clue.self_supported, res, "", clue.supply, clue.isolated
        )


def _names(text: str, nation: str) -> bool:
    return f" {fold(nation)} " in f" {fold(text)} "
