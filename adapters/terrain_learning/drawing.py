"""The map with its hex numbers and terrain written on it. Colour only repeats what a word or a shape says."""

import io
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import cycle

from PIL import Image, ImageDraw, ImageFont

from vassal_umpire.adapters.terrain_learning.examples import Examples
from vassal_umpire.adapters.terrain_learning.learning import SURE, Guess, Survey
from vassal_umpire.adapters.terrain_learning.sheet import Sheet
from vassal_umpire.core.words import printable

_USUAL = {"clear": "#fff8d6", "woods": "#7fe09a", "sea": "#a8d8ff", "river": "#a8d8ff", "off map": "#d9d9d9"}
_TINTS = ("#ffd84d", "#e3b8ff", "#8ff0ec", "#ffb98a", "#ffb3c7", "#d4e88a", "#b3b8ff", "#d9bf9e")
_ALARM = "#e6007e"
_CROSSING = ("road", "rail", "way", "track", "trail", "bridge")
_NAMED = 2.0  # in place of a confidence
_HEX_LETTERS, _SIDE_LETTERS, _LONGEST_TEXT = 7, 2, 60
# In pixels.
_LABEL_SIZE, _SIDE_RING, _NUMBER_ABOVE = 11, 12, 12
_KEY_SIZE, _KEY_MARGIN, _KEY_GAP, _KEY_WIDTH, _LINE = 16, 8, 12, 1400, 26
# As shares of the step from hex to hex. An imaginary one is at right angles to that step.
_HEX_RING = 0.42
_ACROSS, _ALONG = 0.28, 0.29j  # half of the line that marks a road or a river
_BESIDE = (0, 0.22j, -0.22j)


def draw(sheet: Sheet, examples: Examples, survey: Survey) -> bytes:
    """A PNG file."""
    stated = dict.fromkeys(range(len(sheet.hexes)), examples.default) if examples.default else {}
    hexes = [Guess(at, kind, _NAMED) for at, kind in (stated | examples.hexes).items()] + survey.hexes
    sides = [Guess(at, name, _NAMED) for name, each in examples.sides.items() for at, has in each.items() if has]
    sides += survey.sides
    kinds, features = _shortened(hexes, _HEX_LETTERS), _shortened(sides, _SIDE_LETTERS)
    tints = dict(zip(sorted({*kinds, *features} - _USUAL.keys()), cycle(_TINTS))) | _USUAL
    key = [
        _stamp("white on black: you named it", "black", _KEY_SIZE),
        _stamp("black on a tint: learned", _TINTS[0], _KEY_SIZE),
        _stamp("? in a ring: unsure", "white", _KEY_SIZE),
        *(
            _stamp(name if short == name else f"{short} = {name}", tints[name], _KEY_SIZE)
            for name, short in (*kinds.items(), *features.items())
        ),
    ]
    canvas, top = _below_key(sheet.picture, key)
    pen = ImageDraw.Draw(canvas)
    centres = sheet.centres + top * 1j

    def label(guess: Guess, short: Mapping[str, str], point: complex, radius: float) -> None:
        if guess.confidence < SURE:
            ring = (point.real - radius, point.imag - radius, point.real + radius, point.imag + radius)
            pen.ellipse(ring, outline="white", width=5)
            pen.ellipse(ring, outline=_ALARM, width=3)
        fill = "black" if guess.confidence == _NAMED else tints[guess.feature]
        text = short[guess.feature] + ("?" if guess.confidence < SURE else "")
        _put(canvas, _stamp(text, fill, _LABEL_SIZE), point)

    marks = []
    taken: Counter[int] = Counter()
    for guess in sides:
        one, other = centres[sheet.sides[guess.at]]
        crosses = any(word in guess.feature for word in _CROSSING)
        middle, half = (one + other) / 2, (other - one) * (_ACROSS if crosses else _ALONG)
        ends = [(point.real, point.imag) for point in (middle - half, middle + half)]
        pen.line(ends, "black", 5)
        pen.line(ends, tints[guess.feature], 3)
        # Features that share a hexside, as at a bridge, are labelled side by side.
        marks.append((guess, middle + (other - one) * _BESIDE[taken[guess.at] % len(_BESIDE)]))
        taken[guess.at] += 1
    for guess, point in marks:
        label(guess, features, point, _SIDE_RING)
    for guess in hexes:
        label(guess, kinds, centres[guess.at] + 2j, _HEX_RING * abs(sheet.steps[guess.at]))
    for name, centre in zip(sheet.names, centres, strict=True):
        _put(canvas, _stamp.__wrapped__(name, "white", _LABEL_SIZE), centre - _NUMBER_ABOVE * 1j)
    file = io.BytesIO()
    canvas.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _shortened(guesses: Iterable[Guess], length: int) -> dict[str, str]:
    """A different short label for each feature."""
    labels: dict[str, str] = {}
    for number, name in enumerate(sorted({guess.feature for guess in guesses}), 1):
        words = name.replace("+", " ").split() or [name]
        short = name if len(name) <= length else "".join(word[: max(1, length // len(words))] for word in words)
        labels[name] = f"{short}{number}" if short in labels.values() else short
    return labels


def _below_key(picture: Image.Image, key: Iterable[Image.Image]) -> tuple[Image.Image, int]:
    spots, x, y = [], _KEY_MARGIN, _KEY_MARGIN
    for stamp in key:
        if x > _KEY_MARGIN and x + stamp.width > min(picture.width, _KEY_WIDTH):
            x, y = _KEY_MARGIN, y + _LINE
        spots.append((stamp, (x, y)))
        x += stamp.width + _KEY_GAP
    top = y + _LINE + 4
    canvas = Image.new("RGB", (picture.width, picture.height + top), "white")
    canvas.paste(picture, (0, top))
    for stamp, spot in spots:
        canvas.paste(stamp, spot)
    return canvas, top


@cache
def _stamp(text: str, fill: str, size: int) -> Image.Image:
    text, font = printable(text)[:_LONGEST_TEXT], _font(size)
    stamp = Image.new("RGB", (round(font.getlength(text)) + 4, size + size // 4), fill)
    ImageDraw.Draw(stamp).text((2, -1), text, "white" if fill == "black" else "black", font)
    return stamp


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _put(canvas: Image.Image, stamp: Image.Image, centre: complex) -> None:
    canvas.paste(stamp, (round(centre.real - stamp.width / 2), round(centre.imag - stamp.height / 2)))
