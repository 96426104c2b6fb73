"""A random battlefield, and the made-up chart and combat table that it is played with."""

from functools import cache

CHART = {  # MPs for motorized, mountain and other units, then the die modifier
    "clear": (1, 1, 1, 0),
    "city": (1, 1, 1, -1),
    "woods": (2, 2, 2, -1),
    "rough": (2, 2, 2, -1),
    "wooded rough": (3, 2, 3, -2),
    "swamp": (4, 3, 3, -1),
    "mountain": (6, 3, 4, -2),
}
NO_ARMOUR = ("mountain", "swamp", "city")
COLUMNS = ("1:4", "1:3", "1:2", "1:1", "1.5:1", "2:1", "3:1", "4:1", "5:1", "6:1", "7:1", "8:1", "9:1")
RATIOS = (1 / 4, 1 / 3, 1 / 2, 1, 1.5, 2, 3, 4, 5, 6, 7, 8, 9)
_RESULTS = ("AE", "AE", "AE", "AE", "AH", "AH", "AR", "AR", "AS", "EX", "HX", "DR", "DR", "DH", "DE")
ROWS, FILES = range(10, 21), range(10, 29)  # where the play is; the rest of the map is clear and empty


def column(attack, defence):
    """The index of the odds column, or -1 below the table."""
    return sum(attack >= ratio * defence - 1e-9 for ratio in RATIOS) - 1


def result(odds, roll):
    return _RESULTS[min(odds + min(max(roll, -1), 8) + 1, len(_RESULTS) - 1)]


def label(spot):
    return f"{spot[0]:02}{spot[1]:02}"


@cache
def around(spot):
    row, file = spot
    shift = 0 if row % 2 else 1
    beside = [(row + up, file + shift - back) for up in (-1, 1) for back in (0, 1)]
    return ((row, file - 1), (row, file + 1), *beside)


def within(spot, hexes):
    found = {spot}
    for _ in range(hexes):
        found |= {near for each in found for near in around(each)}
    return found


def in_play(spot):
    return spot[0] in ROWS and spot[1] in FILES


class Field:
    def __init__(self, random, mountainous):
        self.terrain, self.rivers, self.roads = {}, set(), set()
        spots = [(row, file) for row in ROWS for file in FILES]
        for _ in range(random.choice((0, 8, 16, 30))):
            kind = random.choice([*CHART, "mountain", "woods", "sea"])
            centre = random.choice(spots)
            self.terrain |= {spot: kind for spot in (centre, *around(centre)) if random.random() < 0.6}
        self.terrain |= {spot: "mountain" for spot in spots if mountainous and random.random() < 0.3}
        for _ in range(random.randrange(3)):
            self._lay_river(random)
        for _ in range(random.randrange(4)):
            self._lay_road(random)

    def __getitem__(self, spot):
        return self.terrain.get(spot, "clear")

    def tables(self, settled=False):
        """The rows of terrain.csv, chart.csv and crt.csv."""
        terrain = ["hex,feature,towards", "*,clear,", *(f"{label(s)},{kind}," for s, kind in self.terrain.items())]
        for feature, sides in (("river", self.rivers), ("road", self.roads)):
            terrain += [f"{label(a)},{feature},{label(b)}" for a, b in sorted(sides) if a < b]
        chart = ["feature,motorized,mountain,other,die", "sea,x,x,x,0", "river,+1,+1,+1,0", "road,1,1,1,0"]
        chart += [",".join(map(str, (kind, *cells))) for kind, cells in CHART.items()]
        if settled:
            armour = ("no" if row.startswith(NO_ARMOUR) else "yes" for row in chart[1:])
            chart = [
                f"{chart[0]},armour,attack",
                *(f"{row},{cell},{'1' * ('swamp' in row)}" for row, cell in zip(chart[1:], armour, strict=True)),
            ]
        crt = [",".join(("die", *COLUMNS))]
        crt += [",".join((str(roll), *(result(odds, roll) for odds in range(len(COLUMNS))))) for roll in range(-1, 9)]
        return {"terrain": terrain, "chart": chart, "crt": crt}

    def _lay_river(self, random):
        file, west = random.choice(FILES), set()
        for row in ROWS:
            file += random.choice((-1, 0, 0, 1))
            west |= {(row, each) for each in range(file)}
        for a in west:
            for b in around(a):
                if b not in west and in_play(b) and in_play(a) and "sea" not in (self[a], self[b]):
                    self.rivers |= {(a, b), (b, a)}

    def _lay_road(self, random):
        here = (random.choice(ROWS), FILES[0])
        while in_play(here):
            there = random.choice([spot for spot in around(here) if spot[1] > here[1]])
            if "sea" not in (self[here], self[there]):
                self.roads |= {(here, there), (there, here)}
            here = there
