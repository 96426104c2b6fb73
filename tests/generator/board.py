"""The position, as the simulator knows it."""

from tests.generator.counters import MIX, Unit, fits
from tests.generator.field import ROWS, Field
from tests.generator.log import Log
from tests.generator.routes import Front

GAMES = ("second-front", "second-front", "balkan-front", "scorched-earth")


SETTINGS = ("open", "open", "open", "crowded", "mountains", "pickets")


def other(side):
    return "Allied" if side == "Axis" else "Axis"


class Board:
    def __init__(self, random, habits, setting=None):
        self.random, self.habits, self.setting = random, habits, setting or random.choice(SETTINGS)
        self.game, self.side = random.choice(GAMES), random.choice(("Axis", "Axis", "Allied"))
        self.field = Field(random, self.setting == "mountains")
        self.units = []
        self.fallen = []  # in combat
        self.frozen = set()  # units that do nothing more this turn
        self.quiet = set()  # hexes where nothing more happens
        self.tally = []  # what the turn held, for the figures
        self._deploy()
        self.unsupplied = {unit.name: unit.unsupplied for unit in self.units}
        self.log = Log(random, habits, self.side)
        self.log.set_up(self.units)

    def at(self, spot):
        return [unit for unit in self.units if unit.spot == spot]

    def of(self, side):
        return [unit for unit in self.units if unit.side == side]

    def free_units(self):
        return [unit for unit in self.of(self.side) if unit not in self.frozen and unit.spot not in self.quiet]

    def enemy_hexes(self):
        return sorted({unit.spot for unit in self.of(other(self.side))} - self.quiet)

    def front(self, side=None, without=None):
        """What a side faces, leaving out the enemies in one hex."""
        return Front(self.field, [unit for unit in self.of(other(side or self.side)) if unit.spot != without])

    def fits(self, spot, units):
        return fits(self.game, self.field[spot], units)

    def has_room(self, spot, units):
        return self.fits(spot, [*units, *(unit for unit in self.at(spot) if unit not in units)])

    def shuffled(self, things):
        return self.random.sample(list(things), len(things))

    def _deploy(self):
        random = self.random
        density, cut_off = random.choice((0.5, 0.8, 1.2)), random.choice((0, 0, 0.15, 0.3))
        line, behind = 19, -1 if self.side == "Axis" else 1
        for row in ROWS[1:-1]:
            line += random.choice((-1, 0, 0, 1))
            for depth, chance in ((0, 0.8), (1, 0.3), (2, 0.25), (-2, 0.08)):
                if random.random() < chance * density:
                    count = random.choice((1, 1, 1, 1, 2, 2, 3, 6))
                    count = 1 if self.setting == "pickets" else count
                    self._stack(other(self.side), (row, line - behind * depth), count, cut_off)
                elif self.setting == "crowded" and depth == 1:
                    self._stack(other(self.side), (row, line - behind), 3, cut_off, divisions=True)
            for depth, chance in ((1, 0.5), (2, 0.5), (3, 0.3), (-3, 0.06)):
                if random.random() < chance * density:
                    count = 4 if self.setting == "mountains" else random.choice((1, 2, 3, 3, 5))
                    self._stack(self.side, (row, line + behind * depth), count, cut_off / 2)

    def _stack(self, side, spot, count, cut_off, divisions=False):
        if self.field[spot] == "sea" or self.at(spot):
            return
        unsupplied = self.random.choice((1, 2, 2)) if self.random.random() < cut_off else 0
        picket = side != self.side and count == 1 and (self.setting == "pickets" or self.random.random() < 0.6)
        mix = [each for each in MIX[side] if not picket or int(each[0][3:].partition("-")[0]) <= 3]
        mix = [each for each in mix if not divisions or "XX" in each[0]]
        for front, cadre, _ in self.random.choices(mix, [each[2] for each in mix], k=count):
            unit = Unit(front, cadre, len(self.units) + 1, side, spot, unsupplied)
            if self.has_room(spot, [unit]):
                self.units.append(unit)
