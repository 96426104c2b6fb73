"""Measures of the ink around a hexside. They stay the same when it is mirrored, or a road crosses it off-centre."""

from functools import cache

import numpy as np
from scipy import sparse

from vassal_umpire.adapters.terrain_learning.sheet import Floats

REACH = _ACROSS, _ALONG = 14, 22  # pixels either way from the middle of a hexside, which is 37 long
_SLOPES = np.tan(np.radians(np.arange(-48, 49, 12)))
_CROSSINGS = np.arange(-16, 17)  # where along the hexside a line may cross it
_UNBROKEN = 0.7  # the share of a line that must have ink
_HALF_SIDE = 13  # pixels either way that are followed along the hexside; its ends belong to others too
_BAND = 6  # pixels across, of the strips beside the hexside and at the edges of the patch


def measure(patches: Floats) -> Floats:
    """A row of measures for each patch, whose pixels run from 0 for no ink to 1."""
    ink = np.ascontiguousarray(patches.transpose(1, 2, 0))  # across, along, hexside
    before, here, after = ink[:, :-2], ink[:, 1:-1], ink[:, 2:]
    thick = np.minimum(here, after)
    wide = np.maximum(np.maximum(before, here), after)
    ticks = np.zeros_like(here)  # thin strokes parallel to the hexside, such as a railway's sleepers
    ticks[2:-2] = (thick[2:-2] - np.maximum(wide[:-4], wide[4:])).clip(0)
    ticks[_ACROSS - 2 : _ACROSS + 3] = 0
    measures = [*_crossing(thick), *_crossing(here), *_crossing(wide), *_following(ink), ticks.mean(axis=(0, 1))]
    return np.stack(measures, axis=1).astype(np.float32)


def _crossing(ink: Floats) -> list[Floats]:
    """How well a line, which may bend at the hexside, reaches it from each hex; and how much ink is left over."""
    cover = (_half_lines() @ ink.reshape(-1, ink.shape[2])).reshape(2, len(_SLOPES), len(_CROSSINGS), -1)
    halves = cover.max(axis=1)
    both, either = halves.min(axis=0), halves.max(axis=0)
    straight = (cover[0] + cover[1]).max(axis=0) / 2
    return [
        both.max(axis=0),
        either.max(axis=0),
        straight.max(axis=0),
        (both > _UNBROKEN).mean(axis=0),
        both.mean(axis=0),
    ]


def _following(ink: Floats) -> list[Floats]:
    """How much of the hexside's length has ink on it, and how much lies at each distance from it."""
    side = ink[:, _ALONG - _HALF_SIDE : _ALONG + _HALF_SIDE + 1]
    near = side[_ACROSS - _BAND : _ACROSS + _BAND + 1]
    thirds = np.sort(near.max(axis=0).reshape(3, side.shape[1] // 3, -1).mean(axis=1), axis=0)
    bands = side.mean(axis=1)
    outer = np.sort([bands[:_BAND].mean(axis=0), bands[-_BAND:].mean(axis=0)], axis=0)
    return [*thirds, *outer, near.mean(axis=(0, 1)), near.mean(axis=1).max(axis=0)]


@cache
def _half_lines() -> sparse.csr_array:
    """Averages a patch along each straight line from the hexside into one of its hexes."""
    width = 2 * _ALONG - 1
    way, slope, crossing, depth = np.meshgrid((-1, 1), _SLOPES, _CROSSINGS, np.arange(1, _ACROSS + 1), indexing="ij")
    along = np.rint(crossing + slope * way * depth).astype(int) + _ALONG - 1
    pixel = ((_ACROSS + way * depth) * width + along.clip(0, width - 1)).ravel()
    line = np.arange(pixel.size) // _ACROSS
    weight = np.full(pixel.size, 1 / _ACROSS, np.float32)
    return sparse.csr_array((weight, (line, pixel)), shape=(line[-1] + 1, (2 * _ACROSS + 1) * width))
