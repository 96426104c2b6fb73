"""Made-up Europa games of any size, on the sample's chart and combat table."""

import random
import shutil
from math import ceil, sqrt
from pathlib import Path

from tests.madeup import games as g
from tests.madeup import modules as m
from tests.madeup.games import MAP, Counter

SAMPLES = Path(__file__).resolve().parent.parent / "sample_saves"
SIZES = {"small": 30, "campaign": 3000, "ten times": 30_000}  # units
_TRAITS = (g.mask(), g.TRAIL, g.Trait("markmoved;moved;0;0;Mark moved;77,130", "false"), g.DELETE)
# A sector is 3 rows of 8 hexes. Each unit has its row and column in it.
_ROWS, _COLUMNS = 3, 8
_SECTOR = (
    ("Ge 7-6 Inf XX", 0, 0),
    ("Ge 7-6 Inf XX", 2, 0),
    ("Ge 10-10 Pz XX", 1, 1),
    ("Ge 12-10 Pz XX", 1, 2),
    ("Ge 2-3-6 Art III", 1, 0),
    ("Su 1-6 Inf II", 1, 4),
    ("Su 3-6 Inf XX", 0, 4),
    ("Su 2-6 Inf X", 2, 6),
    ("Su 7-6 Inf XX", 0, 6),
    ("Su 2-3-6 Art III", 0, 6),
)
_DEAD_PILE = ("Eliminated", 200, 150)


class Front:
    """A module, its settings and terrain, and an opening position, in sectors of ten units."""

    def __init__(self, folder, units):
        folder.mkdir()
        self.folder = folder
        across = ceil(sqrt(units / len(_SECTOR) * _ROWS / _COLUMNS))
        self.sectors = [(n // across * _ROWS, n % across * _COLUMNS) for n in range(units // len(_SECTOR))]
        self.rows, self.columns = self.sectors[-1][0] + _ROWS, across * _COLUMNS
        self.counters, self.opening = [], {}
        for top, left in self.sectors:
            for name, row, column in _SECTOR:
                id = len(self.counters)
                back = (g.layer("Cadre", ["cadre.png"], [f"{name[:2]} 3-6 Inf Cadre {id}"]),) * ("7-6" in name)
                self.counters.append(Counter(id, f"{name} {id}", _TRAITS + back, f"{name}.png", id))
                self.opening[id] = self.pixel(top + row, left + column)
        self._write_module()
        self._write_tables()

    def pixel(self, row, column):
        return MAP, 40 + 64 * column + 32 * (row % 2), 40 + 56 * row

    def hex(self, row, column):
        return f"{row + 1:03}{column + 1:03}"

    def save(self):
        return g.write_game(self.folder / "start.vsav", self._position(self.opening))

    def moves(self):
        """Four units in ten march up to the enemy, and about one move in eight costs too much."""
        steps = [g.set_turn(0, 0, 1)]
        for first, at in self._each_sector():
            marches = {0: (0, 3), 1: (2, 4), 2: (0, 3), 3: (1, 3)} | ({} if first % 1000 else {4: (2, 7)})
            steps += [self._drag(first + unit, self.pixel(*at(*goal))) for unit, goal in marches.items()]
        return g.write_game(self.folder / f"moves-{len(self.counters)}.vlog", self._position(self.opening), steps)

    def battles(self):
        """An overrun and an attack in every sector."""
        movement, combat = [g.set_turn(0, 0, 1)], [g.set_turn(0, 0, 2)]
        for first, at in self._each_sector():
            origin, target, victim = at(0, 3), at(0, 4), self.pixel(*at(1, 4))
            movement += [self._drag(first, self.pixel(*origin)), self._drag(first + 3, victim)]
            movement += [self._drag(first + 5, _DEAD_PILE), self._drag(first + 2, self.pixel(*origin))]
            combat += [g.say(f"Attack {self.hex(*target)} from {self.hex(*origin)} at 5:1"), g.roll(5)]
            combat += [self._drag(first + 6, _DEAD_PILE), self._drag(first, self.pixel(*target))]
        return g.write_game(self.folder / "battles.vlog", self._position(self.opening), movement + combat)

    def game(self, logs):
        """Player turns, each of which starts where the last one ended."""
        places, paths = dict(self.opening), []
        for number in range(logs):
            turn, side = divmod(number, 2)
            position = self._position(places, g.set_turn(turn, side, 0))
            steps = [g.set_turn(turn, side, 1)]
            for first, _ in self._each_sector():
                for id in (first + 7, first + 8) if side else (first, first + 1):
                    _, x, y = self.opening[id]
                    places[id] = (MAP, x + 64 * (turn % 2 == 0), y)
                    steps.append(self._drag(id, places[id]))
            steps.append(g.set_turn(*divmod(number + 1, 2), 0))
            paths.append(g.write_game(self.folder / f"turn-{number + 1}.vlog", position, steps))
        return paths

    def _each_sector(self):
        for index, (top, left) in enumerate(self.sectors):
            yield index * len(_SECTOR), lambda row, column, top=top, left=left: (top + row, left + column)

    def _position(self, places, turn=None):
        stacks = {}
        for id, at in places.items():
            stacks.setdefault(at, []).append(id)
        return [
            *(counter.add(places[counter.id]) for counter in self.counters),
            *(g.stack(10**6 + n, at, *ids) for n, (at, ids) in enumerate(stacks.items())),
            turn or g.set_turn(0, 0, 0),
        ]

    def _drag(self, id, to):
        """With the empty commands and the change of trail that VASSAL logs for each drag."""
        counter = self.counters[id]
        moved = counter._replace(
            traits=tuple(t._replace(state=t.state.replace("false", "true")) for t in counter.traits)
        )
        return [*["null"] * 7, counter.become(moved, to), g.move(id, to), f"CHAT* {counter.name} moves"]

    def _write_module(self):
        grid = m.hex_grid(sideways=True, hLeading=2, vLeading=2)
        sheet = m.board(grid, width=64 * self.columns + 40, height=56 * self.rows + 20)
        months = ("Aug", "Sep", "Oct", "Nov", "Dec", "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul")
        turns = [f"{months[n % 12]} {half} {41 + (n + 7) // 12}" for n in range(24) for half in ("I", "II")]
        tracker = m.tracker(turns, ("Axis", "Allied"), ("Initial", "Movement", "Combat", "Exploitation"))
        maps = m.game_map(sheet), m.game_map(m.board(), name="Eliminated")
        slots = m.palette(Units=[counter._replace(traits=()) for counter in self.counters])
        m.write_module(self.folder / "made-up.vmod", m.roster("Axis", "Allied"), m.dice(), tracker, *maps, slots)

    def _write_tables(self):
        chance, rows = random.Random(1), ["hex,feature,towards", "*,clear,"]
        for row in range(self.rows):
            for column in range(self.columns):
                if column % _COLUMNS not in (3, 4) and chance.random() < 0.6:
                    rows.append(f"{self.hex(row, column)},{chance.choice(['woods', 'rough'])},")
        (self.folder / "terrain.csv").write_text("\n".join(rows))
        for table in ("chart.csv", "crt.csv"):
            shutil.copy(SAMPLES / table, self.folder)
        settings = (SAMPLES / "umpire.toml").read_text().replace("Practice.vmod", "made-up.vmod")
        (self.folder / "umpire.toml").write_text(settings)
        (self.folder / "no-terrain.toml").write_text(settings.replace("terrain.csv", "no-terrain.csv"))
        (self.folder / "no-terrain.csv").write_text(rows[0])


def largest_save(folder, pieces=9000, megabytes=224):
    """Like the largest reported save, whose size is mostly the backslashes of long chains of traits."""
    folder.mkdir()
    m.write_module(folder / "made-up.vmod", m.game_map(m.board(m.hex_grid(), width=20_000, height=8000)))
    triggers = [
        g.Trait(f"macro;Trigger {n};;57{n:03},0,Key{n};{{Step=={n}}};;65,130;false;;;counted") for n in range(99)
    ]
    shared = [*triggers, *(g.dynamic(f"Value{n}", "0") for n in range(20)), *_TRAITS]

    def counter(id):
        own = (g.marker(Serial=id), g.layer("Back", [f"back-{id}.png"]))  # so that no two chains are alike
        return Counter(id, f"Unit {id}", (*shared, *own)).add((MAP, 40 + id % 300 * 56, 40 + id // 300 * 128))

    while len(counter(0)) * pieces < megabytes * 10**6:
        shared.insert(0, g.DELETE)
    return g.write_game(folder / "largest.vsav", map(counter, range(pieces)))
