"""Tell the kinds of hex apart by how much of each colour, smooth or speckled, they hold."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import pairwise_distances_argmin_min

from vassal_umpire.adapters.terrain_learning.pixels import COLOURS, Codes, Pixels, batches, palette
from vassal_umpire.adapters.terrain_learning.sheet import Floats, Indices, Sheet

_REACH = 27  # of the 32 pixels to the hexside, which leaves out rivers and the grid
_SHADES = 32
_ROUGH = 0.06  # a change of brightness from one pixel to the next that is a pattern, not noise
_MOST_EXAMPLES = 300
_PALETTE_SAMPLE = 200  # random hexes whose colours count beside those of the examples
_STRANGE = (0.5, 1.0)  # confidence falls to nothing between these distances from the nearest lesson
_BLENDS = 400
# The chance that a blend is diluted with such a hex, and the largest share that this may take.
_WITH_ITS_OWN_KIND, _WITH_PLAIN, _WITH_WATER, _WITH_ANYTHING = (0.5, 0.5), (0.4, 0.65), (0.3, 0.85), (0.5, 0.08)
# By the custom of hex maps, a hex that is partly water is land, and one that is partly clear is its other terrain.
_WATER = ("sea", "all sea", "ocean", "water", "lake", "all lake")
_PLAIN = ("clear", "open", "plain", "plains")


class HexGuesses(NamedTuple):
    kinds: Sequence[str]  # for each hex
    confidence: Floats
    looks: Floats  # hexes that look alike are near each other here


def learn_hexes(sheet: Sheet, pixels: Pixels, examples: Mapping[int, str]) -> HexGuesses:
    random = np.random.default_rng(0)
    names = sorted(set(examples.values()))
    members = [np.array([at for at, kind in examples.items() if kind == name]) for name in names]
    members = [random.permutation(each)[:_MOST_EXAMPLES] for each in members]
    patches = pixels.patches(sheet.centres, sheet.steps, (_REACH, _REACH))
    shown = np.concatenate([*members, random.integers(len(patches), size=_PALETTE_SAMPLE)])
    shares = _shares(patches, palette(patches[shown], _SHADES)[1])

    blends = [_blends(name, dict(zip(names, members, strict=True)), shares, random) for name in names]
    lessons, looks = np.sqrt(np.concatenate(blends)), np.sqrt(shares)
    answers = np.repeat(np.arange(len(names)), _BLENDS)
    votes = LogisticRegression(C=10, max_iter=500).fit(lessons, answers).predict_proba(looks)
    # A model is as sure of a kind that it was never shown as of any other, so strangeness counts against it.
    strangeness = pairwise_distances_argmin_min(looks, lessons)[1]
    confidence = votes.max(axis=1) * np.interp(strangeness, _STRANGE, (1, 0))
    return HexGuesses([names[best] for best in votes.argmax(axis=1)], confidence.astype(np.float32), looks)


def _shares(patches: Codes, shade_of: Indices) -> Floats:
    """For each hex, the share of its area in each shade where that is smooth, and where it is rough."""
    x, y = np.ogrid[-_REACH:_REACH, -_REACH:_REACH]
    inside = np.hypot(x + 0.5, y + 0.5) <= _REACH
    shares = np.empty((len(patches), 2 * _SHADES), np.float32)
    for part in batches(len(patches)):
        light = COLOURS[:, 0].take(patches[part])
        change = np.maximum(abs(light[:, 1:, 1:] - light[:, :-1, :-1]), abs(light[:, 1:, :-1] - light[:, :-1, 1:]))
        words = 2 * shade_of.take(patches[part, 1:, 1:][:, inside]) + (change[:, inside] > _ROUGH)
        words += 2 * _SHADES * np.arange(len(words))[:, None]
        shares[part] = np.bincount(words.ravel(), minlength=shares[part].size).reshape(len(words), -1) / inside.sum()
    return shares


def _blends(name: str, members: Mapping[str, Indices], shares: Floats, random: np.random.Generator) -> Floats:
    """Hexes of one kind as they might also look: partly clear, on a coast, or with a little of anything else."""

    def some(pool: Indices) -> Floats:
        return shares.take(random.choice(pool, _BLENDS), axis=0)

    def dilute(blends: Floats, pool: Indices, chance: float, most: float) -> Floats:
        part = random.uniform(0, most, (_BLENDS, 1)) * (random.random((_BLENDS, 1)) < chance)
        return np.asarray(blends * (1 - part) + some(pool) * part, np.float32)

    plain, water = ([each for kind, each in members.items() if kind in group] for group in (_PLAIN, _WATER))
    blends = dilute(some(members[name]), members[name], *_WITH_ITS_OWN_KIND)
    if name not in _WATER:
        blends = dilute(blends, np.concatenate(plain), *_WITH_PLAIN) if plain else blends
        blends = dilute(blends, np.concatenate(water), *_WITH_WATER) if water else blends
    return dilute(blends, np.arange(len(shares)), *_WITH_ANYTHING)
