"""From the examples to a guess for everything else, and the guesses that are most worth asking about."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

import numpy as np
from sklearn.metrics import pairwise_distances

from vassal_umpire.adapters.terrain_learning.examples import BOTH, Examples
from vassal_umpire.adapters.terrain_learning.hexes import learn_hexes
from vassal_umpire.adapters.terrain_learning.hexsides import SideLearner
from vassal_umpire.adapters.terrain_learning.pixels import Pixels
from vassal_umpire.adapters.terrain_learning.sheet import Floats, Sheet

SURE = 0.75
_LIKELY, _POSSIBLE = 0.5, 0.4
_QUESTIONS = 8
_MOST_CANDIDATES = 300  # hexes weighed as questions
_ALIKE = 0.4  # the distance between the looks of two hexes that one answer covers


class Guess(NamedTuple):
    at: int  # a hex or a hexside
    feature: str
    confidence: float


class Survey(NamedTuple):
    hexes: list[Guess]
    sides: list[Guess]  # with those that fall just short, which are marked but not written down
    questions: list[tuple[Guess, int]]  # unsure hexes, each with the number of others that look like it

    @property
    def likely_sides(self) -> list[Guess]:
        return [guess for guess in self.sides if guess.confidence > _LIKELY]

    def rows(self, sheet: Sheet) -> Iterator[tuple[str, str, str, str]]:
        for at, kind, confidence in self.hexes:
            yield from ((sheet.names[at], feature, "", f"{confidence:.2f}") for feature in kind.split(BOTH))
        for at, feature, confidence in self.likely_sides:
            one, other = sheet.sides[at]
            yield sheet.names[one], feature, sheet.names[other], f"{confidence:.2f}"


def learn(sheet: Sheet, examples: Examples, progress: Callable[[str], None]) -> Survey:
    survey = Survey([], [], [])
    if examples.default is not None or not (examples.hexes or examples.sides):
        return survey
    pixels = Pixels(sheet.picture)
    if len(set(examples.hexes.values())) > 1:  # with one kind, every hex would be of it
        progress(f"Learning {len(sheet.hexes):,} hexes")
        _guess_hexes(survey, sheet, pixels, examples.hexes)
    if features := [feature for feature, sides in examples.sides.items() if any(sides.values())]:
        learner = SideLearner(sheet, pixels, examples.sides)
        for feature in sorted(features):
            progress(f"Looking for {feature} on {len(sheet.sides):,} hexsides")
            chances = enumerate(learner.chances(feature).tolist())
            named = examples.sides[feature]
            survey.sides.extend(
                Guess(at, feature, round(p, 2)) for at, p in chances if p > _POSSIBLE and at not in named
            )
    return survey


def _guess_hexes(survey: Survey, sheet: Sheet, pixels: Pixels, named: Mapping[int, str]) -> None:
    kinds, confidence, looks = learn_hexes(sheet, pixels, named)
    survey.hexes.extend(
        Guess(at, kinds[at], round(p, 2)) for at, p in enumerate(confidence.tolist()) if at not in named
    )
    survey.questions.extend(_questions([guess for guess in survey.hexes if guess.confidence < SURE], looks))


def _questions(unsure: list[Guess], looks: Floats) -> Iterator[tuple[Guess, int]]:
    """One hex from each of the largest groups of look-alikes, since one answer teaches the whole group."""
    if not unsure:
        return
    candidates = unsure[:: len(unsure) // _MOST_CANDIDATES + 1]
    alike = pairwise_distances(*(looks[[guess.at for guess in each]] for each in (candidates, unsure))) < _ALIKE
    for _ in range(_QUESTIONS):
        best = int(alike.sum(axis=1).argmax())
        if not alike[best].any():
            return
        yield candidates[best], int(alike[best].sum()) - 1
        asked = np.isin([guess.at for guess in candidates], [unsure[n].at for n in np.flatnonzero(alike[best])])
        alike &= ~alike[best].copy()
        alike[asked] = False
