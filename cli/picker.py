"""What `umpire` does when it is given no command: check the dropped files, or ask for one."""

import argparse
import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from vassal_umpire.adapters.vassal.finder import SAVE_SUFFIXES, saves_in
from vassal_umpire.cli.options import natural_order
from vassal_umpire.core.words import printable

_MODULE_SUFFIXES = (".vmod", ".mod")
_MOST_LISTED = 15
_MOST_DIGITS = 4  # int() refuses a very long number


def implied_command(arguments: Sequence[str]) -> list[str] | None:
    """The command that some files, and perhaps --config, stand for. Empty if no file, None if anything else."""
    parser = argparse.ArgumentParser(prog="umpire", add_help=False, allow_abbrev=False)
    parser.add_argument("--config")
    options, names = parser.parse_known_args(arguments)
    config = ["--config", options.config] if options.config else []
    if not names and sys.stdin and sys.stdin.isatty():
        names = [str(path) for path in pick(Path(options.config or "").parent)]
    if not names:
        return []
    if not _is_file(Path(names[0])):
        return None
    if not all(_is_file(Path(name)) for name in names):
        return ["check", *names, *config]  # typed with options, so in the order meant
    saves = [name for name in names if Path(name).suffix.lower() in SAVE_SUFFIXES]
    if saves and options.config and Path(options.config).is_file():
        names = saves  # a module or table that was dropped with them must not replace the game's own
    elif any(Path(name).suffix.lower() in _MODULE_SUFFIXES for name in names):
        return ["init", *names, *config]
    # Windows puts first whichever file was under the mouse.
    return ["check", *sorted(names, key=lambda name: natural_order(Path(name))), *config]


def _is_file(path: Path) -> bool:
    return path.suffix.lower() in (*SAVE_SUFFIXES, *_MODULE_SUFFIXES) or path.is_file()


def pick(folder: Path) -> list[Path]:
    saves = saves_in(folder)[::-1][:_MOST_LISTED]
    print("Which save or log shall I check? (umpire --help lists the other commands.)")
    for number, path in enumerate(saves, 1):
        print(printable(f"{number:3}  {datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}  {path.name}"))
    ways = "Type a number, or press Enter for the newest. Or drag" if saves else "Drag"
    while True:
        try:
            answer = input(f"{ways} a file here, type b to browse, or q to quit: ").strip().strip("\"'")
        except EOFError:
            answer = "q"
        numbers = answer.replace(",", " ").split() or ["1"]
        if answer.lower() == "q":
            raise SystemExit(2)  # nothing was checked
        if all(
            number.isdecimal() and len(number) <= _MOST_DIGITS and 0 < int(number) <= len(saves) for number in numbers
        ):
            return [saves[int(number) - 1] for number in numbers]
        if answer.lower() in ("b", ""):
            if chosen := _browse(folder):
                return chosen
        elif Path(answer).is_file():
            return [Path(answer)]
        else:
            print(printable(f"There is no {answer}."))


def _browse(folder: Path) -> list[Path]:
    try:
        from tkinter import TclError, Tk, filedialog
    except ImportError:
        print("This Python has no file window.")
        return []
    try:
        window = Tk()
    except TclError:
        print("There is no screen to open a file window on.")
        return []
    window.withdraw()
    kinds = [("VASSAL files", " ".join((*SAVE_SUFFIXES, *_MODULE_SUFFIXES))), ("All files", "*")]
    names = filedialog.askopenfilenames(title="Saves or logs to check", initialdir=folder, filetypes=kinds)
    window.destroy()
    return [Path(name) for name in names]
