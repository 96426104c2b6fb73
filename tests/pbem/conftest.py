from pathlib import Path

import pytest

from vassal_umpire.core.case import Evidence
from vassal_umpire.core.events import Record, Rolled, Said, Step, Undone, advance, change
from vassal_umpire.core.plugins import Registry
from vassal_umpire.core.rulings import NO_RULINGS
from vassal_umpire.core.runner import judge
from vassal_umpire.core.settings import Settings
from vassal_umpire.testing import Scenario


class Post:
    """Logs that may start anywhere and hold undos, which a Scenario's cannot. A and B start in 0101 and 0201.

    A step is 'A 0102', a die (Ann's; Bob's if negative), 'undo', or anything else, which is chat.
    """

    registry = Registry.discover()

    def __init__(self):
        game = Scenario("none")
        self._ids = {"A": game.put("0101", "A"), "B": game.put("0201", "B")}
        self._case = game.case()
        self.opening = self._case.play.start
        self.logs = []

    def log(self, *script, start=None, **about):
        name = f"log-{len(self.logs) + 1}"
        start = start or (self.logs[-1].end if self.logs else self.opening)
        steps, standing = [], []
        for number, line in enumerate(script, 1):
            if line == "undo":
                taken = standing.pop()
                steps.append(Step(name, number, (Undone(taken.number), *(change(b, a) for a, b in taken.changes))))
            else:
                steps.append(Step(name, number, (self._event(line, advance(start, steps)),)))
                standing.append(steps[-1])
        self.logs.append(Record(Path(name), start, steps, advance(start, steps), self._case.geography, **about))
        return self.logs[-1]

    def after(self, *moves):
        """The opening position with some pieces moved."""
        position = self.opening
        for move in moves:
            position = advance(position, [Step("", 0, (self._event(move, position),))])
        return position

    def result(self, rulings=NO_RULINGS):
        result = judge(
            Evidence(self._case.module, self.logs, None),
            Settings({"game": "none"}).overridden(),
            self.registry,
            rulings,
        )
        assert not result.coverage.failures
        return result

    def verdicts(self):
        return [(finding.rule, finding.severity, finding.file) for finding in self.result().findings]

    def _event(self, line, position):
        if isinstance(line, int):
            return Rolled((abs(line),), 6, "Ann" if line > 0 else "Bob")
        name, _, where = line.partition(" ")
        if name not in self._ids:
            return Said(line, "Ann")
        piece, place = position.pieces[self._ids[name]], self._case.place(where)
        spot = self._case.geography.spot(place.map, round(place.x), round(place.y))
        return change(piece, piece._replace(spot=spot))


@pytest.fixture(scope="session")
def new_post():
    return Post


@pytest.fixture
def post():
    return Post()
