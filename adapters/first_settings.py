"""The commented umpire.toml that `umpire init` writes."""

import os
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path

import tomlkit

from vassal_umpire.core.case import Case
from vassal_umpire.core.words import printable

_MOST_ZONES = 40
_NOTE_WIDTH = 118

_TEMPLATE = """# Settings for {title}. Both players should hold the same ones.
# A line that starts with # is a note. Remove the # to put a setting in force.

module = {module}

{games}
game = {game}
{values}
# Rules to switch on or off, each in quotes. `umpire rules` lists them.
# enable = []
# disable = []
{family}
# Maps and zones: "play" is checked, "box" holds units off the map, and "dead" holds the eliminated.
# These guesses apply as they are. To correct one, remove the # from its line and change the word.
{roles}

{sections}"""


def guessed_roles(case: Case) -> dict[str, str]:
    """Each map, and each zone that has another role than its map."""
    maps: dict[str, str] = {name: case.roles.of_map(name) for name in case.geography.maps}
    zones: dict[str, str] = {}
    for name in (name for name, role in maps.items() if role == "play"):
        for place in case.geography.places(name):
            if place.zone and (role := case.roles.of(place)) != "play":
                zones.setdefault(f"{name}/{place.zone}", role)
    return maps | dict(list(zones.items())[:_MOST_ZONES])


def relative(path: Path, folder: Path) -> str:
    """As the settings in `folder` should name a file: by a short way if there is one, so that they can be shared."""
    try:
        way = Path(os.path.relpath(path.resolve(), folder.resolve()))
    except ValueError:  # on another drive
        way = path.resolve()
    return (path.resolve() if way.parts[:2] == ("..", "..") else way).as_posix()


def settings_text(case: Case, games: Iterable[str], values: Mapping[str, object], family: str) -> str:
    """`family` has the notes on the settings of the game's own plugin."""
    choices = f"The game whose rules apply, one of: {', '.join(games)}."
    sections = {name: value for name, value in values.items() if isinstance(value, dict)}
    single = {name: value for name, value in values.items() if name not in ("module", "game", *sections)}
    return (
        _TEMPLATE.format(
            title=printable(case.module.name),
            module=_quoted(values["module"]),
            games=textwrap.fill(
                choices, _NOTE_WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False
            ),
            game=_quoted(case.game),
            values=tomlkit.dumps(single),
            family=family,
            roles="\n".join(
                f"# roles.{_quoted(printable(name))} = {_quoted(role)}" for name, role in guessed_roles(case).items()
            ),
            sections=tomlkit.dumps(sections),
        ).rstrip()
        + "\n"
    )


def _quoted(text: object) -> str:
    return tomlkit.string(str(text)).as_string()
