"""A scratch environment for pywargame, which needs Python 3.12."""

import shutil
import subprocess
import sys
from pathlib import Path

# Its save reader needs none of its dependencies.
_INSTALL = ("-m", "pip", "install", "--quiet", "--no-deps", "pywargame==0.8.0")


def peer_python(chosen, scratch):
    """The environment's interpreter, or None if it cannot be set up."""
    found = [shutil.which("python3.12"), *Path.home().glob(".pyenv/versions/3.12*/bin/python")]
    for python in [chosen] if chosen else filter(None, found):
        if _works(python, "-m", "venv", scratch / "peer") and _works(scratch / "peer/bin/python", *_INSTALL):
            return scratch / "peer/bin/python"
    print("pywargame is left out: it needs Python 3.12 (--python312 PYTHON) and pip's index.", file=sys.stderr)
    return None


def _works(python, *arguments):
    return shutil.which(python) and subprocess.run([python, *arguments], capture_output=True).returncode == 0
