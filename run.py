"""Set up a private environment in .venv, then run umpire or its checks.

python run.py demo      any umpire command
python run.py test      ruff, strict mypy, import-linter and pytest
python run.py lint      the same without pytest
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PROJECT = ROOT / "pyproject.toml"


def package_folders() -> dict[str, str]:
    return tomllib.loads(PROJECT.read_text())["tool"]["setuptools"]["package-dir"]


def install(extra: str) -> None:
    stamp = ENVIRONMENT / f"installed-{extra or 'base'}"
    wanted = hashlib.sha256(PROJECT.read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv; this takes a minute, once.", file=sys.stderr)
    if not TOOLS.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    if subprocess.call([TOOLS / "python", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target]):
        sys.exit("The installation failed; see pip's message above.")
    # pip compiles what it copies, but not an editable install.
    compileall = [TOOLS / "python", "-m", "compileall", "-q", *package_folders().values()]
    subprocess.call(compileall, cwd=ROOT)
    stamp.write_text(wanted)


def lint() -> int:
    failed = subprocess.call([TOOLS / "ruff", "check", "."], cwd=ROOT)
    failed |= subprocess.call([TOOLS / "ruff", "format", "--check", "."], cwd=ROOT)
    # mypy and import-linter need the folders laid out as they are installed.
    with tempfile.TemporaryDirectory() as tree:
        for package, folder in sorted(package_folders().items()):
            shutil.copytree(ROOT / folder, Path(tree, *package.split(".")))
        mypy = ["--config-file", PROJECT, "--cache-dir", ROOT / ".mypy_cache", "-p", "vassal_umpire"]
        failed |= subprocess.call([TOOLS / "mypy", *mypy], cwd=tree)
        failed |= subprocess.call([TOOLS / "lint-imports", "--config", PROJECT, "--no-cache", "--no-logo"], cwd=tree)
    return failed


def main(command: str = "", *arguments: str) -> int:
    install({"test": "dev", "lint": "dev", "terrain": "terrain"}.get(command, ""))
    if command == "lint":
        return lint()
    if command == "test":
        return lint() | subprocess.call([TOOLS / "pytest", "-q", "-n", "auto", *arguments], cwd=ROOT)
    return subprocess.call([TOOLS / "umpire", *filter(None, [command]), *arguments])


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
