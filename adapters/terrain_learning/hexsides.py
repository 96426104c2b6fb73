"""Find the hexsides that a line runs along, as a river does, or across, as a road does.

Players name only hexsides that have the feature. The rest of the map stands in for those that lack it, and is weeded
of look-alikes round by round.
"""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from sklearn.ensemble import ExtraTreesClassifier

from vassal_umpire.adapters.terrain_learning.lines import REACH, measure
from vassal_umpire.adapters.terrain_learning.pixels import COLOURS, Pixels, batches, palette
from vassal_umpire.adapters.terrain_learning.sheet import Floats, Indices, Sheet

SideExamples = Mapping[str, Mapping[int, bool]]  # for each feature, the hexsides that have it or lack it

_MOST_EXAMPLES = 300
_BACKGROUND = 3000
_ROUNDS = 4
_VARIATION = 0.5  # of each measure's spread, added as noise so that ten examples stand for many
_GREY = 0.25  # the most hue that a black or grey ink shows
_TREES = 60
_VARIANTS = 300  # noisy copies of the named hexsides, in each round
_VARIANTS_PER_DENIAL, _MOST_DENIALS = 60, 1500
_MISTAKEN = 0.3  # another feature whose hexsides get this chance is being taken for this one
_FOUND = 0.75  # an unnamed hexside with this chance is an example in the next round
_SUPPORT = 0.4  # the share of a chance that depends on the line running on
_INKS_TRIED = 12
# A pixel counts fully as ink up to the first figure, and not at all past the second.
_DARK = (0.15, 0.45)  # in brightness
_SAME_SHADE = (0.12, 0.3)  # in distance from the ink's colour


class SideLearner:
    def __init__(self, sheet: Sheet, pixels: Pixels, examples: SideExamples) -> None:
        self._ends = sheet.sides
        self._examples = examples
        first, second = sheet.centres[sheet.sides.T]
        self._patches = pixels.patches((first + second) / 2, second - first, REACH)

    def chances(self, feature: str) -> Floats:
        """For every hexside, the chance that it has the feature."""
        random = np.random.default_rng(0)
        have = random.permutation(self._named(feature, True))[:_MOST_EXAMPLES]
        lack = self._named(feature, False)
        shade = self._ink(have)
        shapes = self._measure(_nearness(shade))
        if np.hypot(*shade[1:]) < _GREY:
            shapes = np.hstack([shapes, self._dark])
        unnamed = np.setdiff1d(np.arange(len(shapes)), list(self._examples[feature]))
        background = random.permutation(unnamed)[:_BACKGROUND]
        others = [np.intersect1d(self._named(other, True), unnamed) for other in self._examples]
        spread = _VARIATION * shapes.std(axis=0)

        def varied(sides: Indices, number: int) -> Floats:
            noise = random.normal(0, spread, (number, len(spread)))
            return np.asarray(shapes[random.choice(sides, number)] + noise, np.float32)

        found = rivals = np.empty(0, np.intp)
        for _ in range(_ROUNDS):
            yes = np.concatenate([varied(have, _VARIANTS), varied(found, len(found))])
            denied = np.concatenate([lack, rivals])
            no = np.concatenate(
                [
                    varied(np.setdiff1d(background, found), len(background)),
                    varied(denied, min(_VARIANTS_PER_DENIAL * len(denied), _MOST_DENIALS)),
                ]
            )
            forest = ExtraTreesClassifier(_TREES, min_samples_leaf=8, class_weight="balanced", random_state=0)
            forest.fit(np.concatenate([yes, no]), np.arange(len(yes) + len(no)) < len(yes))
            chances: Floats = forest.predict_proba(shapes)[:, 1].astype(np.float32)
            # A feature that is mistaken for this one, as a railway is for a road, shows what this one is not.
            mistaken = [sides for sides in others if len(sides) and np.median(chances[sides]) > _MISTAKEN]
            rivals = np.unique(np.concatenate([rivals, *mistaken]))
            chances[have], chances[lack] = 1, 0
            chances = self._joined(chances)
            found = background[chances[background] > _FOUND]
        return chances

    def _joined(self, chances: Floats) -> Floats:
        """A line runs on to another side of one of its hexes. Ink that leads nowhere is more likely lettering."""
        ends, each = self._ends.ravel(), np.repeat(chances, 2)
        order = np.lexsort((-each, ends))  # by hex, and within a hex the likeliest hexside first
        best = np.searchsorted(ends[order], ends)
        other = order[np.minimum(best + (order[best] == np.arange(len(ends))), len(ends) - 1)]
        support = np.where(ends[other] == ends, each[other], 0).reshape(-1, 2).max(axis=1)
        return np.asarray(chances * (1 - _SUPPORT + _SUPPORT * support), np.float32)

    def _named(self, feature: str, present: bool) -> Indices:
        return np.array([side for side, has in self._examples[feature].items() if has is present], np.intp)

    def _measure(self, ink: Floats) -> Floats:
        return np.concatenate([measure(ink.take(self._patches[part])) for part in batches(len(self._patches))])

    @cached_property
    def _dark(self) -> Floats:
        """A thin black line takes on the colour of its ground, but stays dark."""
        return self._measure(np.interp(COLOURS[:, 0], _DARK, (1, 0)).astype(np.float32))

    def _ink(self, have: Indices) -> Floats:
        """The colour that best sets these hexsides apart from the others of the same hexes."""
        others = np.setdiff1d(np.flatnonzero(np.isin(self._ends, self._ends[have]).any(axis=1)), have)
        mine, theirs = (self._patches[each, 6:-6, 8:-8] for each in (have, others))

        def telling(shade: Floats) -> float:
            ink = _nearness(shade)
            usual = float(np.percentile(ink[mine].mean(axis=(1, 2)), 30))
            elsewhere = float(ink[theirs].mean()) if len(theirs) else 0.0
            return (usual - elsewhere) / (usual + elsewhere + 0.03)

        best: Floats = max(palette(mine, _INKS_TRIED)[0], key=telling)
        return best


def _nearness(shade: Floats) -> Floats:
    """For every colour, 1 if it is this shade, falling to 0."""
    return np.asarray(np.interp(np.linalg.norm(COLOURS - shade, axis=1), _SAME_SHADE, (1, 0)), np.float32)
