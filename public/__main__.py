from vassal_umpire.cli.main import run

run()
