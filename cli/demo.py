"""umpire demo"""

import argparse
from importlib import resources
from pathlib import Path

from vassal_umpire.adapters.files import cause, write_atomically
from vassal_umpire.cli import check
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.words import printable

_SAMPLES = Path(str(resources.files("vassal_umpire.sample_saves")))
_TURN = "showcase.vlog"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--copy", type=Path, metavar="FOLDER", help="copy the sample module and games there instead")


def run(options: argparse.Namespace) -> int:
    if options.copy:
        _copy(options.copy)
        print(printable(f'Copied the samples. Try: umpire check "{options.copy / _TURN}"'))
        return 0
    print("This is a turn of a made-up Europa game, with mistakes in it.\n")
    parser = argparse.ArgumentParser()
    check.add_arguments(parser)
    code = check.run(parser.parse_args([str(_SAMPLES / _TURN)]))
    print("\nFor your own game: umpire init MODULE SAVE. For these files to play with: umpire demo --copy FOLDER.")
    return 2 if code == 2 else 0  # the mistakes are meant


def _copy(folder: Path) -> None:
    samples = [path for path in _SAMPLES.iterdir() if path.is_file() and path.suffix != ".py"]
    if taken := [path.name for path in samples if (folder / path.name).exists()]:
        raise UmpireError(f"{folder}: it already has a {min(taken)}. Name a new folder")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UmpireError(f"{folder}: cannot make the folder: {cause(error)}") from None
    for path in samples:
        write_atomically(folder / path.name, path.read_bytes())
