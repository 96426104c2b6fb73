"""The Windows file that checks whatever is dropped on it."""

import os
import sys

NAME = "Drop a file here to check it.bat"

# The folder holds the opponent's files, so neither cmd nor Python (-P) may look for a program in it.
_SCRIPT = """@echo off
chcp 65001 >nul
setlocal
set NoDefaultCurrentDirectoryInExePath=1
set "python={python}"
if not exist "%python%" set "python=py.exe"
"%python%" -P -m vassal_umpire --config "%~dp0{settings}" %*
pause
"""


def script(settings_name: str) -> str:
    python = sys.executable if os.name == "nt" else ""
    text = _SCRIPT.format(python=python.replace("%", "%%"), settings=settings_name.replace("%", "%%"))
    return text.replace("\n", "\r\n")
