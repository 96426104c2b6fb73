"""A fight for one hex: the strengths and die modifiers, as the game file gives them."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil, floor, inf

from vassal_umpire.api import Case, Fact, Place
from vassal_umpire.core.words import listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.strength import Factor, Modifier, Share, Strength
from vassal_umpire.plugins.hexgame.gamefile.schema import DieBonus, Role, StrengthFactor
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit

WORST_DIE = -2  # of any terrain or weather that is known


class Assault:
    """Each attacker's `place` is the hex that it attacks from. A game with rules of its own makes a subclass."""

    def __init__(self, phase: Phase, target: Place, defenders: Sequence[Unit], time: int) -> None:
        self.phase = phase
        self.target = target
        self.defenders = defenders
        self.time = time
        self.weather = phase.game.weather.at(target, phase.date)
        self.terrain_is_known = phase.game.terrain.of(target) is not None
        self._rules = phase.game.rules.combat
        self._shares: dict[object, Share] = {}

    @cached_property
    def markers(self) -> list[Unit]:
        """Players lift a fort marker before the unit under it, so it counts if it was there when the phase began."""
        pieces = (piece for when in (self.phase.start, self.time) for piece in self.phase.others(self.target, when))
        return list({piece.id: piece for piece in pieces}.values())

    @cached_property
    def features(self) -> set[str]:
        return set(self.phase.game.terrain.likely(self.target) or ())

    def attack(self, force: Sequence[Unit]) -> Strength:
        return self._total([self.share(unit) for unit in force if not unit.overstacked])

    @cached_property
    def defence(self) -> Strength:
        able = [unit for unit in self.defenders if not unit.overstacked]
        total = self._total([Share.of(unit, unit.profile.defence, self._defending(unit, able)) for unit in able])
        if len(able) < len(self.defenders):
            total = total._replace(notes=(*total.notes, "overstacked units add nothing"))
        if hidden := self.phase.unknowns([self.target], self.time):
            total = total._replace(high=inf, unknown=(*total.unknown, *map(facts.counter, hidden)))
        return total

    def share(self, unit: Unit) -> Share:
        """The most that one attacker adds, whatever the others are."""
        key = (unit.id, unit.place)
        if key not in self._shares:
            self._shares[key] = self._rounded(Share.of(unit, unit.profile.attack, self._factors(unit, "attacker")))
        return self._shares[key]

    def missing(self, force: Sequence[Unit]) -> tuple[Fact, ...]:
        """The facts that leave either side's strength in doubt."""
        return (*self.attack(force).missing, *self.defence.missing)

    def modifiers(self, force: Sequence[Unit]) -> list[Modifier]:
        bonuses = (Modifier(each.name, 0, each.die * self._times_earned(each, force)) for each in self._rules.bonuses)
        return [*self._of_the_terrain(), *(bonus for bonus in bonuses if bonus.high)]

    def bonuses_missed(self, force: Sequence[Unit]) -> list[str]:
        """Those that the force has the units for, but not in one hex."""
        return [
            f"No {bonus.name}: no one hex holds {listing(bonus.together)}"
            for bonus in self._rules.bonuses
            if bonus.together and _has_each(force, bonus.together) and not self._times_earned(bonus, force)
        ]

    def fewer_may_roll_otherwise(self, units: Sequence[Unit]) -> bool:
        """Whether some of these units might have a modifier that all of them together cannot."""
        return False

    def must_take_its_bonus(self, modifiers: Sequence[Modifier]) -> bool:
        return False

    def _defending(self, unit: Unit, defenders: Sequence[Unit]) -> Iterator[Factor]:
        return self._factors(unit, "defender")

    def _total(self, shares: Sequence[Share]) -> Strength:
        shares = tuple(map(self._rounded, shares))
        return Strength(sum(share.low for share in shares), sum(share.high for share in shares), shares)

    def _rounded(self, share: Share) -> Share:
        """Where it is not known when to round, each factor may be rounded either way, though not to nothing."""
        if not (self._rules.rounding_unknown and share.printed and share.factors):
            return share
        low = high = share.printed
        for factor in sorted(share.factors, key=lambda each: each.low):
            low, high = max(floor(low * factor.low), min(low, 0.5)), ceil(high * factor.high)
        return share._replace(low=low, high=high)

    def _factors(self, unit: Unit, role: Role) -> Iterator[Factor]:
        for rule in self._rules.factors:
            if rule.side == role and unit.is_in(rule.units) and self._applies(rule, unit):
                low, high = sorted((rule.times, 1 if rule.perhaps else rule.times))
                yield Factor(rule.name, low, high)
        if not self.terrain_is_known and role == "defender":
            yield Factor("terrain", 1, 2, facts.terrain(self.target))

    def _applies(self, rule: StrengthFactor, unit: Unit) -> bool:
        hexside = self.phase.game.terrain.stated.side(unit.hex, self.target)
        return (
            (not rule.terrain or not self.features.isdisjoint(rule.terrain))
            and (not rule.across or not hexside.isdisjoint(rule.across))
            and (not rule.marker or any(marker.profile.marker == rule.marker for marker in self.markers))
        )

    def _times_earned(self, bonus: DieBonus, force: Sequence[Unit]) -> int:
        if bonus.each_marker:
            return sum(marker.profile.marker == bonus.each_marker for marker in self.markers)
        stacks = ([unit for unit in force if unit.place is place] for place in {unit.place for unit in force})
        return int(any(_has_each(stack, bonus.together) for stack in stacks))

    def _of_the_terrain(self) -> Iterator[Modifier]:
        dice = {feature: self.phase.game.chart.effects(feature).die for feature in sorted(self.features)}
        worst = sum(WORST_DIE if die is None else int(die) for die in dice.values())
        if not self.terrain_is_known:
            yield Modifier("terrain", worst if dice else WORST_DIE, 0, facts.terrain(self.target))
            return
        best = min(int(die or 0) for die in dice.values())
        if worst or best:
            blank = next((feature for feature, die in dice.items() if die is None), None)
            fact = facts.chart(blank) if blank else facts.players("whether the terrains' modifiers add up")
            yield Modifier("/".join(dice), worst, best, fact if worst != best else None)


def _has_each(units: Sequence[Unit], classes: Sequence[str]) -> bool:
    return all(any(unit.is_in(name) for unit in units) for name in classes)


def assault_on(phase: Phase, target: Place, defenders: Sequence[Unit], time: int) -> Assault:
    return phase.case.shared(_the_games_own)(phase, target, defenders, time)


def _the_games_own(case: Case) -> type[Assault]:
    return case.decide("hexgame_assault", Assault)
