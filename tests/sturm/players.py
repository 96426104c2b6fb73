"""Two chatty players who keep the rules for some seasons. They know the text, and nothing of the plugin."""

import random
from dataclasses import dataclass

from tests.sturm.table import block, game

SEASONS = ("Summer 1941", "Autumn 1941", "Winter 1941", "Spring 1942")
# Each front is a battleground, with the territory behind it for each side.
FRONTS = {
    "Smolensk": {"Axis": "Minsk", "Soviets": "Tula"},
    "Pripet": {"Axis": "Minsk", "Soviets": "Kiev"},
    "Tyrol": {"Axis": "Berlin", "Soviets": "Rome"},
}
ARMIES = {
    "Axis": ("German", ("Armor A3", "Mechanized B3", "Infantry C2", "Mountain B2")),
    "Soviets": ("Russian", ("Armor B3", "Infantry C2", "Infantry D1", "Cavalry C1")),
}
HOMES = {"Axis": "Ruhr", "Soviets": "Moscow"}
TALK = (
    "ouch",
    "I might invade Sweden next year",
    "should I declare war on Italy?",
    "hoping for snow in North Africa, ha",
    "if I had 40 MPP I'd spend 30 MPP on tanks",
    "winter is going to hurt",
    "your move soon. Sorry for the delay!",
    "3 dice at 2, come on",
)


@dataclass(eq=False)
class Army:
    side: str
    name: str
    steps: int
    where: str
    id: str = ""

    @property
    def face(self):
        return block(self.name, Steps=self.steps, MaxSteps=4, Cost=1)

    def firepower(self):
        printed = int(self.name[-1])
        if self.where == "Pripet" and ("Armor" in self.name or "Mechanized" in self.name):
            return 1
        return printed + (self.where == "Tyrol") * (("Mountain" in self.name) - ("Armor" in self.name))


class Players:
    """`meddle` is called in each phase, before its play."""

    def __init__(self, seed, meddle=lambda players, phase: None):
        self.chance = random.Random(seed)
        self.game = game(engaged="revealed", action="full rate")
        self.meddle = meddle
        self.armies = []
        self.raised = 0
        self.singly, self.by_chat = self.chance.random() < 0.5, self.chance.random() < 0.3
        for side in ARMIES:
            self.raise_army(side, HOMES[side])
            for behind in FRONTS.values():
                for _ in range(3):
                    self.raise_army(side, behind[side])

    def raise_army(self, side, where):
        nation, kinds = ARMIES[side]
        self.raised += 1
        army = Army(side, f"{nation} {self.raised}th {self.chance.choice(kinds)}", self.chance.randint(2, 4), where)
        army.id = self.game.put(where, army.face)
        self.armies.append(army)

    def at(self, where, side):
        return [army for army in self.armies if (army.where, army.side) == (where, side) and army.steps]

    def play(self):
        for season in SEASONS:
            for self.side, self.enemy in (("Axis", "Soviets"), ("Soviets", "Axis")):
                for phase in (self.production, self.movement, self.combat):
                    self.begin(season, phase.__name__)
                    phase()
                self.begin(season, "redeployment")
                self.game.next_file()
        return self.game

    def begin(self, season, phase):
        if self.by_chat:
            self.game.say(f"{season} {self.side} {phase}")
        else:
            self.game.phase(season, self.side, phase)
        self.talk()
        self.meddle(self, phase)

    def talk(self):
        if self.chance.random() < 0.3:
            self.game.say(self.chance.choice(TALK))

    def production(self):
        self.raise_army(self.side, HOMES[self.side])
        paid = self.armies[-1].steps
        for army in [army for army in self.armies if army.side == self.side and 0 < army.steps < 4][:2]:
            army.steps += 1
            paid += 1
            self.game.alter(army.id, army.face)
        self.game.say(f"That costs {paid} MPP. Also spending 2 Ops")

    def movement(self):
        for front, behind in FRONTS.items():
            room = 2 - len(self.at(front, self.side))
            for army in self.at(behind[self.side], self.side)[:room]:
                army.where = front
                self.game.move(army.id, *["Force Pool"] * (self.chance.random() < 0.1), front)
                self.talk()

    def combat(self):
        for front in self.chance.sample(list(FRONTS), len(FRONTS)):
            if self.at(front, self.side) and self.at(front, self.enemy) and self.chance.random() < 0.9:
                self.battle(front)

    def battle(self, front):
        fighters = sorted([*self.at(front, self.enemy), *self.at(front, self.side)], key=lambda army: army.name[-2])
        before = {army: army.steps for army in fighters}
        self.half_hits = 0
        for army in fighters * self.chance.randint(1, 2):
            other = self.enemy if army.side == self.side else self.side
            if army.steps and self.at(front, other):
                self.volley(army, other)
        for army in fighters:
            if not army.steps:
                self.game.move(army.id, self.chance.choice(("Force Pool", "Eliminated")))
            elif army.steps < before[army]:
                self.game.alter(army.id, army.face)
        if self.at(front, self.side) and self.chance.random() < 0.3:
            for army in self.at(front, self.enemy):
                army.where = FRONTS[front][self.enemy]
                self.game.move(army.id, army.where)

    def volley(self, army, other):
        dice = [self.chance.randint(1, 6) for _ in range(army.steps)]
        for throw in [[die] for die in dice] if self.singly else [dice]:
            self.game.roll(*throw)
        self.talk()
        hits = sum(die <= army.firepower() for die in dice)
        if other == self.enemy and army.where != "Smolensk":
            hits, self.half_hits = divmod(hits + self.half_hits, 2)
        for _ in range(hits):
            if targets := self.at(army.where, other):
                self.chance.choice(targets).steps -= 1
