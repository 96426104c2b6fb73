"""How a player with certain habits puts a turn into VASSAL."""

from random import Random
from typing import NamedTuple

from tests.generator.field import COLUMNS, label
from tests.generator.talk import Talk

DATE, NEXT_DATE = "Aug I 41", "Aug II 41"
BOX = "Holding box"


class Habits(NamedTuple):
    phases: str  # shown by the tracker, in chat, or not at all
    drags: str  # each hex, in legs, or one for the whole phase
    victim: str  # removed before or after the advance, or at the end of the phase
    dead_pile: bool
    dithers: bool  # second thoughts and undos
    chat: str  # one of SPELLINGS
    dice: str  # after the declaration, first, or none
    handover: str  # none, in mid-phase, for each retreat, or with a retreat left to the next turn or never sent
    settled: bool  # the settings, chart and markers state the rules that are only half remembered
    writes_zero: bool  # a modifier of +0
    dated: bool  # a tracker shows the turn, though it may never move
    talks: bool  # wishes, near misses, recaps and small talk

    @classmethod
    def pick(cls, random):
        habits = cls(
            random.choice(("tracker", "tracker", "tracker", "chat", "none")),
            random.choice(("hexes", "legs", "one")),
            random.choice(("before", "after", "late")),
            random.random() < 0.7,
            random.random() < 0.4,
            random.choice((*SPELLINGS, "from", "vs")),
            random.choice(("after", "after", "after", "first", "none")),
            random.choice(("none", "none", "mid-phase", "retreats", "next turn", "unsent")),
            random.random() < 0.7,
            random.random() < 0.3,
            random.random() < 0.7,
            random.random() < 0.5,
        )
        return habits._replace(dice="first") if (habits.chat, habits.dice) == ("report", "after") else habits

    @property
    def fully_stated(self):
        return self.declares and self.settled and self.dated

    @property
    def declares(self):
        return self.phases != "none" and self.chat in ("from", "vs") and self.dice != "none"


SPELLINGS = {
    "from": "Attack {target} from {origins} at {odds}{modifier}",
    "vs": "{origins} vs {target} is {dashed}{modifier}",
    "target": "Attack {target} at {odds}{modifier}",
    "report": "{target} ({odds}{modifier} = {result})",
    "silent": "",
}
_CHEATS_SPELLING = {"from and result": "Attack {target} from {origins} ({odds}{modifier} = {result})"}


class Phase(NamedTuple):
    side: str
    name: str
    first: int  # a call put in at any index from this to the last falls in the phase
    last: int


class Log:
    """A list of calls on a Scenario, with names in place of piece ids."""

    def __init__(self, random, habits, side):
        self.random, self.habits, self.side = random, habits, side
        self.calls = []
        self.shown = {}  # where each counter lies, which may lag behind the play
        self.bodies = []  # overrun, and still on the map
        self.talk = Talk(Random(random.random()), habits.talks)
        self._begun = []  # each phase's side and name, and the index before and after its announcement

    def add(self, *call):
        self.calls.append(call)

    def say(self, lines):
        self.calls += [("say", line) for line in lines]

    def add_to_set_up(self, *calls):
        self.calls[:0] = calls

    def phases(self):
        ends = [before for _, _, before, _ in self._begun[1:]] + [len(self.calls)]
        return [Phase(side, name, first, last) for (side, name, _, first), last in zip(self._begun, ends, strict=True)]

    def set_up(self, units):
        for unit in sorted(units, key=lambda unit: -unit.unsupplied):
            self.add("put", label(unit.spot), unit.name, unit.cadre and f"{unit.cadre} {unit.number}")
            if unit.unsupplied:
                marker = "U-1 black" if unit.unsupplied == 1 and self.habits.settled else f"U-{unit.unsupplied}"
                self.add("mark", label(unit.spot), marker, f"on {unit.name}")
            self.shown[unit] = unit.spot
        if self.habits.phases == "tracker" or self.habits.dated:
            self.add("tracker", DATE, self.side, "Initial")
        self._begun.append((self.side, "Initial", 0, len(self.calls)))

    def phase(self, name, side=None):
        side = side or self.side
        self.say(self.talk.recap())
        before = len(self.calls)
        date = NEXT_DATE if (side, self.side) == ("Axis", "Allied") else DATE
        if self.habits.phases == "tracker":
            self.add("phase", date, side, name)
        elif self.habits.phases == "chat":
            self.add("say", f"{side} {name.lower()} phase")
        self._begun.append((side, name, before, len(self.calls)))
        if name != "Combat" or self.habits.chat != "silent":  # or it might be all the declaration that his roll gets
            self.say(self.talk.small_talk(sorted(self.shown[unit] for unit in self.shown if unit.side != side)))

    def walk(self, units, path):
        if self.habits.drags != "one" and path:
            for spot in path if self.habits.drags == "hexes" else path[-1:]:
                self.drag(units, spot)

    def drag(self, units, spot):
        if self.habits.dithers and self.random.random() < 0.1:
            self.add("move", _pieces(units), label(tuple(each + self.random.randint(-3, 3) for each in spot)))
            if self.random.random() < 0.4:
                self.add("undo")
        self.add("move", _pieces(units), label(spot))
        self.shown |= dict.fromkeys(units, spot)
        if any(unit.unsupplied for unit in units):  # a marker must cover only its own units
            there = sorted((unit for unit in self.shown if self.shown[unit] == spot), key=lambda u: -u.unsupplied)
            if len(there) > len(units) or len(units) > 1:
                self.add("move", _pieces(there), label(spot))

    def catch_up(self):
        behind = [unit for unit in self.shown if unit.spot != self.shown[unit] and unit not in self.bodies]
        self.random.shuffle(behind)
        for unit in behind:
            self.drag([unit], unit.spot)
        self.bury(self.bodies)
        self.bodies = []

    def bury(self, units):
        for unit in units:
            if unit.unsupplied:
                self.add("remove", f"on {unit.name}")
            self.add("eliminate" if self.habits.dead_pile else "remove", unit.name)
            del self.shown[unit]

    def overrun(self, victims, advancing, target):
        if self.habits.victim == "before":
            self.bury(victims)
        self.walk(advancing, [target] if advancing else [])
        if self.habits.victim == "after":
            self.bury(victims)
        elif self.habits.victim == "late":
            self.bodies += victims

    def declaration(self, attack, spelling=None):
        return (SPELLINGS | _CHEATS_SPELLING)[spelling or self.habits.chat].format(
            target=label(attack.target),
            origins=", ".join(map(label, attack.origins)),
            odds=COLUMNS[attack.odds],
            dashed=COLUMNS[attack.odds].replace(":", "-"),
            modifier=f" {attack.modifier:+}" if attack.modifier or self.habits.writes_zero else "",
            result=attack.result,
        )

    def attack(self, attack):
        words, asides = self.declaration(attack), self.talk.near_miss(attack)
        if self.habits.dice == "none" and words and self.habits.chat != "report":
            words += f" = {attack.result}"
        lines = [words, *asides] if self.talk.random.random() < 0.5 else [", ".join((words, *asides))]
        said = [("say", line) for line in lines if words]
        wish = [("say", line) for line in self.talk.wish(attack)]
        roll = [("roll", attack.die)] * (self.habits.dice != "none")
        self.calls += wish + roll + said if self.habits.dice != "after" else said + wish + roll
        self.say(self.talk.afterthought(attack))


def _pieces(units):
    return [name for unit in units for name in (unit.name, f"on {unit.name}")[: 1 + bool(unit.unsupplied)]]
