"""Patches of a picture. A colour is a 15-bit code, so that any question about it is one table look-up."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from sklearn.cluster import KMeans

from vassal_umpire.adapters.terrain_learning.sheet import PITCH, Floats

Codes = NDArray[np.uint16]
Points = NDArray[np.complexfloating[Any, Any]]


def _colours() -> Floats:
    """Each code as brightness and two hues. Hue counts double, since printing and shading mostly vary brightness."""
    red, green, blue = np.indices((32, 32, 32)).reshape(3, -1) / 31
    return np.stack([(red + green + blue) / 3, red - green, (red + green) / 2 - blue], axis=1).astype(np.float32)


COLOURS = _colours()


class Pixels:
    def __init__(self, picture: Image.Image) -> None:
        self._codes = np.empty((picture.height, picture.width), np.uint16)
        for rows in batches(picture.height):
            bottom = min(rows.stop, picture.height)
            strip = np.asarray(picture.crop((0, rows.start, picture.width, bottom))).astype(np.uint16) >> 3
            self._codes[rows] = strip[..., 0] << 10 | strip[..., 1] << 5 | strip[..., 2]

    def patches(self, centres: Points, steps: Points, reach: tuple[int, int]) -> Codes:
        """Around each centre, turned so that the first axis follows its step, and scaled to a step of PITCH."""
        first, second = np.ogrid[-reach[0] : reach[0] + 1, -reach[1] : reach[1] + 1]
        offsets = ((first + 1j * second) / PITCH).astype(np.complex64)
        centres, steps = centres.astype(np.complex64) + np.complex64(0.5 + 0.5j), steps.astype(np.complex64)
        height, width = self._codes.shape
        found = np.empty((len(centres), *offsets.shape), np.uint16)
        for part in batches(len(centres)):
            points = centres[part, None, None] + steps[part, None, None] * offsets
            x, y = points.real.astype(np.int32).clip(0, width - 1), points.imag.astype(np.int32).clip(0, height - 1)
            found[part] = self._codes.take(y * width + x)
        return found


def batches(total: int, size: int = 256) -> Iterator[slice]:
    return (slice(start, start + size) for start in range(0, total, size))


def palette(samples: Codes, size: int) -> tuple[Floats, NDArray[np.intp]]:
    """The main colours of these pixels, and the nearest of them to every code. Rare inks get more than their share."""
    counts = np.bincount(samples.ravel(), minlength=len(COLOURS))
    used = np.flatnonzero(counts)
    means = KMeans(min(size, len(used)), n_init=1, random_state=0)
    means.fit(COLOURS[used], sample_weight=np.sqrt(counts[used]))
    return means.cluster_centers_, means.predict(COLOURS)
