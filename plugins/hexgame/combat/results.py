"""What each combat result demands of the two sides."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.combat.assault import Assault
from vassal_umpire.plugins.hexgame.gamefile.schema import Effect
from vassal_umpire.plugins.hexgame.units import Unit

EVERYTHING = inf


class Demand(NamedTuple):
    loss: float = 0  # printed strength, at least
    retreat: bool | None = False  # None if the survivors may choose
    cadres: bool | None = True  # whether eliminated units leave a remnant; None if that is not known
    perhaps: float = 0  # the loss under a stricter reading of the rule
    attrition: float = 0  # REs or stacking points on top
    attrition_cap: float = inf  # in printed strength
    first: frozenset[str] = frozenset()  # units that must be lost before any other
    excused: frozenset[str] = frozenset()  # units that may stay instead of retreating
    unjudged: frozenset[str] = frozenset()  # units whose fate the rule leaves open
    attrition_in_words: str = ""
    steps: int = 0  # from any of its units
    steps_each: int = 0
    hexes: int = 1  # of the retreat
    advance: int = 0  # in hexes, besides what the game allows after any result

    @property
    def costs_anything(self) -> bool:
        """A retreat may cost losses too."""
        losses = (self.loss, self.perhaps, self.attrition, self.steps, self.steps_each)
        return any(losses) or self.retreat is not False


class Demands(NamedTuple):
    attacker: Demand = Demand()
    defender: Demand = Demand()


class Battle(NamedTuple):
    assault: Assault
    force: Sequence[Unit]
    result: str
    rolled_at: int
    overrun: bool = False

    @property
    def destroys(self) -> bool:
        """Whether the result eliminates the defender, and not in an exchange."""
        effects = self.assault.phase.game.codes.effects(self.result)
        return any(role == "defender" and effect.eliminated for role, effect in effects)


def printed(units: Iterable[Unit], attacking: bool) -> float:
    return sum((u.profile.attack if attacking else u.profile.defence) or 0 for u in units if not u.overstacked)


def demands(battle: Battle) -> Demands:
    phase = battle.assault.phase
    attack, defence = printed(battle.force, attacking=True), printed(battle.assault.defenders, attacking=False)
    attacker = defender = Demand()
    for role, effect in phase.game.codes.effects(battle.result):
        if effect.exchange:
            wiped_out = _with(Demand(), effect, 0)._replace(loss=EVERYTHING)
            share = Demand(min(attack, defence) * effect.exchange)
            attacker, defender = (share, wiped_out) if defence <= attack else (wiped_out, share)
        elif role == "attacker":
            attacker = _with(attacker, effect, attack)
        elif role == "defender":
            defender = _with(defender, effect, defence)
    if any(rule.defender_only for rule in phase.rules):
        attacker, defender = Demand(), defender._replace(advance=0)
    return phase.game.house_rules("demands", Demands(attacker, defender), battle=battle)


def _with(demand: Demand, effect: Effect, strength: float) -> Demand:
    """`strength` is the side's own, as printed."""
    return demand._replace(
        loss=EVERYTHING if effect.eliminated else demand.loss + strength * effect.share,
        retreat=demand.retreat or effect.retreat > 0,
        cadres=demand.cadres and effect.remnants,
        steps=demand.steps + effect.steps,
        steps_each=demand.steps_each + effect.steps_each,
        hexes=effect.retreat or demand.hexes,
        advance=effect.advance or demand.advance,
    )
