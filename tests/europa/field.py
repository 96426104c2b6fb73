"""A clear, fully mapped field with the practice chart and combat table."""

from tests.paths import SAMPLES
from vassal_umpire.testing import Scenario

INFANTRY = "Ge 7-6 Inf XX"
PANZER = "Ge 10-10 Pz XX"
RIFLES = "Su 3-6 Inf XX"
CADRE = "Ge 3-6 Inf Cadre"


def field(*terrain, game="second-front", complete=True, tables=None, **settings):
    scenario = Scenario(game, **{"weather": "clear", "disable": ["admin-movement"], **settings})
    scenario.table("terrain", "hex,feature,towards", *(["*,clear,"] if complete else []), *terrain)
    for name in ("chart", "crt"):
        scenario.table(name, *(tables or {}).get(name) or (SAMPLES / f"{name}.csv").read_text().splitlines())
    scenario.tracker("Aug I 41", "Axis", "Initial")
    return scenario


def begin(game, phase, side="Axis", turn="Aug I 41"):
    game.phase(turn, side, phase)


def moved(game, unit, *route, side="Axis", turn="Aug I 41"):
    """A whole movement phase in which one unit is dragged along a route."""
    begin(game, "Movement", side, turn)
    game.move(unit, *route)
    begin(game, "Combat", side, turn)
    return game


def attack(game, line, *rolls, side="Axis", turn="Aug I 41"):
    begin(game, "Combat", side, turn)
    game.say(line)
    for roll in rolls:
        game.roll(roll)


def end(game):
    begin(game, "Exploitation")
    return game


def verdicts(game):
    """Everything but the notes, so that a needless doubt fails a test too."""
    result = game.result()
    assert result.coverage.failures == []
    return [(f.severity, f.rule, f.location) for f in result.findings if f.severity != "note"]


def owed(game):
    return [finding.location for finding in game.findings("note") if finding.rule == "result-owed"]


def illegal(rule, place):
    return [("illegal", rule, place)]


def doubtful(rule, place):
    return [("doubtful", rule, place)]
