"""Table talk: lines that sound like play and declare nothing."""

from tests.generator.field import COLUMNS, label

RESULTS = ("AE", "AH", "AR", "AS", "EX", "HX", "DR", "DH", "DE")
WISHES = ("hoping for a {other}", "anything but an {other} please", "if I get a DR, retreat him as you like")
NEAR_MISSES = ("two short of {higher}", "so close to {higher}", "one more regiment and it would be {higher}")
AFTERTHOUGHTS = ("glad that was no {other}", "I was afraid of an {other} there", "could have been a {other}")
RECAPS = ("Recap: {target} at {odds} was {result}", "so {target} ended in {result}", "to sum up, {result} at {target}")
SMALL_TALK = (
    "back at 10:30",
    "next turn I might try {target} at {odds}",
    "I wish I had {odds} on {target}",
    "not attacking {target} yet, an {other} would ruin me",
    "remember that {other} last turn?",
)


class Talk:
    """It has its own dice, so that a turn is the same with and without it. Each method gives no line, or some."""

    def __init__(self, random, talks):
        self.random, self.chance = random, 0.35 * talks
        self.attacks = []

    def wish(self, attack):
        self.attacks.append(attack)
        return self._about(attack, WISHES)

    def near_miss(self, attack):
        return self._about(attack, NEAR_MISSES) if attack.odds + 1 < len(COLUMNS) else []

    def afterthought(self, attack):
        return self._about(attack, AFTERTHOUGHTS)

    def recap(self):
        attacks, self.attacks = self.attacks, []
        return [line for attack in attacks for line in self._about(attack, RECAPS)]

    def small_talk(self, hexes):
        if not hexes:
            return []
        target, odds, other = (self.random.choice(each) for each in (hexes, COLUMNS, RESULTS))
        return self._perhaps(SMALL_TALK, target=label(target), odds=odds, other=other)

    def _about(self, attack, lines):
        return self._perhaps(
            lines,
            target=label(attack.target),
            odds=COLUMNS[attack.odds],
            higher=COLUMNS[min(attack.odds + 1, len(COLUMNS) - 1)],
            result=attack.result,
            other=self.random.choice([each for each in RESULTS if each != attack.result]),
        )

    def _perhaps(self, lines, **words):
        return [self.random.choice(lines).format(**words)] if self.random.random() < self.chance else []
