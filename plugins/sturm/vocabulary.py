"""The game's words, as modules and players spell them."""

import re
from collections.abc import Iterable

from vassal_umpire.api import Row
from vassal_umpire.core.errors import suggestion
from vassal_umpire.plugins.sturm import charts

_CENTURY = 1900
# The t and ll are what is left of "don't" and "I'll" once the punctuation is gone.
NOT_DONE = re.compile(r"\b(?:if|not|t|could|would|might|should|will|ll|you|last|next)\b")


def words(text: str) -> str:
    """Lower case, with one space wherever there was punctuation."""
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


class Vocabulary:
    """Each entry is a name followed by its other spellings, with commas between."""

    def __init__(self, entries: Iterable[str]) -> None:
        self._names = {words(spelling): entry.split(",")[0] for entry in entries for spelling in entry.split(",")}
        self.names = tuple(dict.fromkeys(self._names.values()))  # as listed
        longest_first = sorted(self._names, key=len, reverse=True)
        self.pattern = rf"\b(?:{'|'.join(map(re.escape, longest_first))})\b"

    def named(self, text: str) -> str | None:
        return self._names.get(words(text))

    def within(self, text: str) -> list[str]:
        return list(dict.fromkeys(self._names[found] for found in re.findall(self.pattern, words(text))))

    def first(self, *texts: str) -> str | None:
        return next((name for text in texts for name in self.within(text)), None)

    def cell(self, row: Row, column: str) -> str | None:
        """None if the cell is blank."""
        text = row.get(column)
        if words(text) and self.named(text) is None:
            raise row.error(f"unknown {column} '{text}'. {suggestion(text, self._names.values())}")
        return self.named(text)


SIDES = Vocabulary(("Axis", "Allies,allied,western allies", "Soviets,soviet,comintern,ussr"))
SEASONS = Vocabulary(("spring", "summer", "autumn,fall", "winter"))
WEATHERS = Vocabulary(("dry", "mud,muddy", "snow,snows,snowy,snowing"))
THEATRES = Vocabulary(f"{name},{name.replace('ern ', ' ')}" for name in charts.THEATRES)
TERRAINS = Vocabulary(
    ("clear", "desert", "marsh,marshes,swamp", "mountain,mountains", "fortress,fort", "sea,ocean,lake,sea zone")
)
BORDERS = Vocabulary(("land,open,clear", "river", "strait,straits", "coast,sea,lake", "none,no"))
PORTS = Vocabulary(("none,no,0", "minor,1", "major,2"))
YES_OR_NO = Vocabulary(("yes,y,true,x,1,white", "no,n,false,0,black"))
# Where a name has two of these, as in 'Mountain Infantry', the one listed first is its type.
_TYPE_SPELLINGS = (
    "decoy,dummy",
    "security,sec,garrison",
    "airborne,abn,para,parachute,paratroop",
    "amphibious,amph,marine,marines",
    "shock",
    "mechanized,mechanised,mech,motorized,motorised,panzergrenadier,panzer grenadier",
    "cavalry,cav",
    "armor,armour,armored,armoured,panzer,pz,tank",
    "mountain,mtn,alpine",
    "infantry,inf",
)
TYPES = Vocabulary(_TYPE_SPELLINGS)
NATION_SPELLINGS = (
    *("Germany,german,ger", "Russia,russian,soviet,ussr,soviet union", "France,french", "Italy,italian"),
    *("UK,british,britain,great britain,england,united kingdom", "USA,american,united states"),
    *("Albania,albanian", "Austria,austrian", "Belgium,belgian", "Bulgaria,bulgarian", "Czechoslovakia,czech"),
    *("Denmark,danish", "Egypt,egyptian", "Estonia,estonian", "Finland,finnish", "Greece,greek", "Cyprus,cypress"),
    *("Holland,dutch,netherlands", "Hungary,hungarian", "Iran,iranian,persia", "Iraq,iraqi", "Latvia,latvian"),
    *("Lithuania,lithuanian", "Norway,norwegian", "Poland,polish", "Portugal,portuguese", "Spain,spanish"),
    *("Romania,romanian,rumania,rumanian", "Sweden,swedish", "Switzerland,swiss", "Turkey,turkish"),
    *("Yugoslavia,yugoslav,yugoslavian", "French Levant", "French West Africa", "Libya", "Crete", "Malta", "Gibraltar"),
)
NATIONS = Vocabulary(NATION_SPELLINGS)


def nation_named(text: str) -> str | None:
    """A nation that the rules do not list keeps the name that the player gave it."""
    return NATIONS.named(text) or words(text).title() or None


def year_in(text: str) -> int | None:
    found = re.search(rf"\b19([34]\d)\b|{SEASONS.pattern} ([34]\d)\b", words(text))
    return _CENTURY + int(found[1] or found[2]) if found else None
