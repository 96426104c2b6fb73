"""The figures of the Sturm Europa living rules, sections 1 to 3.6."""

from collections.abc import Mapping
from typing import NamedTuple


class Terrain(NamedTuple):
    section: str
    engagement: int  # blocks for each opposing block
    halts: bool = False
    double_defence: bool = False
    firepower: Mapping[str, int] = {}  # added, by type of block
    ceiling: Mapping[str, int] = {}  # on firepower, by type of block


TERRAIN = {
    "clear": Terrain("1.11", 3),
    "desert": Terrain("1.12", 3, firepower={"armor": 1, "mechanized": 1}),
    "marsh": Terrain("1.13", 2, halts=True, double_defence=True, ceiling={"armor": 1, "mechanized": 1}),
    "mountain": Terrain("1.14", 2, halts=True, double_defence=True, firepower={"mountain": 1, "armor": -1}),
    "fortress": Terrain("1.31", 2, double_defence=True, firepower={"armor": -1}),
}
CROSSINGS = {"river": Terrain("1.23", 2), "strait": Terrain("1.24", 1)}
PORTS = {"none": 0, "minor": 1, "major": 2}  # blocks shipped

# Territories a move. A decoy has no rate, since its movement is unlimited.
RATES = {
    **dict.fromkeys(("infantry", "airborne", "amphibious", "mountain", "security", "shock"), 1),
    **dict.fromkeys(("armor", "cavalry", "mechanized"), 2),
}
AIRBORNE_RANGE = 2
ACTIONS = {"A": 3, "B": 2, "C": 1, "D": 0}  # of exploitation, by quality
MOST_STEPS = 4
DIE_SIDES = 6
FIRST_YEAR = 1939

SEASONS = ("spring", "summer", "autumn", "winter")
WEATHERS = ("dry", "mud", "snow")
_TEMPERATE = (("dry",), ("dry",), ("dry", "mud"), ("snow",))
_CONTINENTAL = (("dry", "mud"), ("dry",), ("dry", "mud"), ("snow",))
_MEDITERRANEAN = (("dry",), ("dry",), ("dry", "mud"), ("mud", "snow"))
_ARID = (("dry",), ("dry",), ("dry",), ("dry",))


class Theatre(NamedTuple):
    section: str
    climate: tuple[tuple[str, ...], ...]  # the possible weathers, season by season
    nations: str  # with commas between

    def weathers(self, season: str | None) -> tuple[str, ...]:
        """Those possible in a season, or at any time of the year."""
        if season:
            return self.climate[SEASONS.index(season)]
        return tuple(weather for weather in WEATHERS if any(weather in possible for possible in self.climate))


THEATRES = {
    "Central Europe": Theatre("1.51", _TEMPERATE, "Austria,Czechoslovakia,Denmark,Germany"),
    "North Africa": Theatre("1.52", _ARID, "Egypt,French Levant,Cyprus,French West Africa,Iran,Iraq,Libya,Turkey"),
    "Eastern Europe": Theatre("1.53", _CONTINENTAL, "Estonia,Hungary,Latvia,Lithuania,Poland,Romania,Russia"),
    "Northern Europe": Theatre("1.54", _CONTINENTAL, "Finland,Norway,Sweden"),
    "Southern Europe": Theatre("1.55", _MEDITERRANEAN, "Albania,Bulgaria,Crete,Greece,Italy,Malta,Yugoslavia"),
    "Western Europe": Theatre("1.56", _TEMPERATE, "Belgium,UK,France,Gibraltar,Holland,Portugal,Spain,Switzerland"),
}
# Territories that lie in another theatre than the rest of their nation, or that a table may list under their ruler.
OUTLIERS = {
    **dict.fromkeys(("karelia", "murmansk", "viipuri"), "Northern Europe"),
    **dict.fromkeys(("istanbul", "crete", "malta"), "Southern Europe"),
    **dict.fromkeys(("cyprus", "cypress"), "North Africa"),
    "east prussia": "Central Europe",
    "gibraltar": "Western Europe",
}
ALIGNED_IN_1939 = {"France": "Allies", "UK": "Allies", "Germany": "Axis", "Russia": "Soviets"}


def theatre_of(territory: str, nation: str | None) -> str | None:
    by_nation = (name for name, theatre in THEATRES.items() if nation in theatre.nations.split(","))
    return OUTLIERS.get(territory.casefold()) or next(by_nation, None)


def cite(*sections: str) -> str:
    return f"Sturm Europa {', '.join(sections)}"
