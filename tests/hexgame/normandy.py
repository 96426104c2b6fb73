"""A made-up field and counters for The Longest Day, with the game's own charts."""

from typing import NamedTuple

from vassal_umpire.api import Face
from vassal_umpire.core.pieces import Layer
from vassal_umpire.testing import Scenario

# The game's own terrain table has no roads, railways or rivers here, which would show through.
HEXES = [f"{column:02}{row:02}" for column in range(1, 7) for row in range(20, 41)]


class Counter(NamedTuple):
    nation: str
    size: str
    type: str
    front: str  # attack, defence, movement, stacking points and range
    back: str = ",,,,"


COUNTERS = {
    "rifles": Counter("US", "bn", "inf", "6,6,4,3,", "3,3,4,3,"),
    "company": Counter("US", "co", "inf", "1,1,4,1,"),
    "lorries": Counter("US", "co", "inf mot", "1,1,4,1,"),
    "tanks": Counter("US", "bn", "pz", "6,4,4,2,", "3,2,4,2,"),
    "supply": Counter("US", "", "sup", "0,0,4,1,"),
    "grenadiers": Counter("GE", "bn", "inf", "3,3,4,3,", "2,2,4,3,"),
    "remnant": Counter("GE", "bn", "inf rem", "1,1,4,2,"),
    "howitzers": Counter("GE", "bn", "arty", "6,1,4,1,4"),
}


class Normandy(Scenario):
    """Every hex is of one terrain, but for the rows of the terrain table that are given."""

    def __init__(self, *rows, terrain="clear"):
        super().__init__("longest-day")
        stated = {row.split(",")[0] for row in rows if row.endswith(",")}
        plain = (f"{place},{terrain}," for place in HEXES if place not in stated)
        self.table("terrain", "hex,feature,towards", *plain, *rows)
        self.table("counter-sheet", "nat,sz,tp,tr,mod,o,d,m,s,r,o,d,m,s,r,fid,bid")
        for name, (nation, size, kind, front, back) in COUNTERS.items():
            self.table("counter-sheet", f"{nation},{size},{kind},,,{front},{back},{name},{name}back")

    def unit(self, where, name, reduced=False, designation=""):
        back = Layer("", 1 if reduced else -1, (f"{name}back.png",), ("",))
        return self.put(where, Face(designation or name, f"{name}.png", (back,)))
