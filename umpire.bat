@echo off
rem Drop a save or log on this file to check it. The first run sets everything up.
setlocal
set NoDefaultCurrentDirectoryInExePath=1
py -3 "%~dp0run.py" %*
pause
