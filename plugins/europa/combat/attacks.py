"""One declared attack: the forces that can have made it, and the odds of each."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from math import inf

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat import modifiers
from vassal_umpire.plugins.europa.combat.aftermath import Aftermath
from vassal_umpire.plugins.europa.combat.combat_table import combat_table
from vassal_umpire.plugins.europa.combat.declarations import Declaration
from vassal_umpire.plugins.europa.combat.forces import Force, Search, alike
from vassal_umpire.plugins.europa.combat.strength import Assault, ratio
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.stacks.stacking import Limits

SUPPORT = Fact("players", "the air or naval support", "name it in the declaration, as in '+4 air'")


class Attack:
    def __init__(
        self,
        declaration: Declaration,
        assault: Assault,
        pool: Sequence[Unit],
        bystanders: Sequence[Unit] = (),
        until: Mapping[str, int] = {},
        next_attack: float = inf,
    ) -> None:
        self.declaration = declaration
        self.line = declaration.line
        self.assault = assault
        self.phase = phase = assault.phase
        self.pool = pool
        self._next_attack = next_attack
        reasons = ((unit.id, phase.case.decide("europa_barred", "", unit=unit, phase=phase)) for unit in pool)
        self.barred = {id: reason for id, reason in reasons if reason}
        self.able = [unit for unit in pool if not unit.overstacked and unit.id not in self.barred]
        self.aftermath = Aftermath(assault, pool, bystanders, until)
        self.table = phase.case.shared(combat_table)
        # More than one column only where a house rule may round the declared odds either way.
        self.declared = [] if self.line.odds is None else self._columns(self.line.odds, self.line.odds)

    def forces(self, search: Search, without: Sequence[Unit] = ()) -> Iterator[Force]:
        """Those that give the declared odds: first those with every unit that shows a result, then the others."""
        taken = {unit.id for unit in without}
        able = tuple(unit for unit in self.able if unit.id not in taken)
        fates = self.aftermath.attackers
        acted = tuple(unit for unit in able if fates[unit.id].hops)
        actors = tuple(unit for unit in self.actors if unit.id not in taken)
        likely = [able, acted] if actors == acted else [actors, able, acted]
        cores = [core for core in dict.fromkeys((actors, ())) if self.fits(core)]

        def kind(unit: Unit) -> object:
            return unit.id if fates[unit.id].hops else (alike(unit), unit.place)

        below = self.table.column(self.declared[0], shift=-1) if self.declared else 0
        needed = below * self.assault.defence.low - (self.line.support or 0)
        searched = (search.forces(able, self.fits, self._worth, needed, kind, core) for core in cores)
        return filter(self.reaches_its_odds, chain(filter(self.fits, likely), chain.from_iterable(searched)))

    @cached_property
    def actors(self) -> Force:
        """The units that advanced, or took a loss or retreated before the next attack."""
        fates = self.aftermath.attackers
        prompt = [fate for fate in fates.values() if fate.time and fate.time <= self._next_attack]
        return tuple(unit for unit in self.able if fates[unit.id] in (*prompt, *self.aftermath.advanced))

    def strongest(self) -> Force:
        chosen: Force = ()
        for place in self.limits:
            own = tuple(unit for unit in self.able if unit.place is place)
            options = [own] if self.fits(own) else Search().forces(own, self.fits, self._worth, kind=alike)
            chosen += max(options, key=lambda force: self.assault.attack((*chosen, *force)).high, default=())
        return chosen

    def fits(self, force: Sequence[Unit]) -> bool:
        return all(each.may_fit([u for u in force if u.place is place]) for place, each in self.limits.items())

    def doubts(self, force: Force) -> Iterator[Fact]:
        """About whether all of a force may take part."""
        if distant := [unit for unit in force if unit.hex.distance(self.assault.target) > 1]:
            yield facts.players(f"whether {listing(distant)} may fire at a range of two hexes")
        for place, limits in self.limits.items():
            yield from limits.doubts([unit for unit in force if unit.place is place])

    @cached_property
    def limits(self) -> dict[Place, Limits]:
        """For each attacking hex. Since Fire in the East it is the defender's terrain that sets them."""
        phase, stacking = self.phase, self.phase.game.stacking
        by_hex: dict[Place, list[Unit]] = {}
        for unit in self.able:
            by_hex.setdefault(unit.hex, []).append(unit)
        return {
            place: stacking.limits(
                place if stacking.by_attackers_hex else self.assault.target,
                units,
                phase.others(place, self.assault.time),
                phase.date,
            )
            for place, units in by_hex.items()
        }

    def columns(self, force: Sequence[Unit]) -> list[float]:
        """Every column that the missing facts leave open, rising."""
        attack, defence = self.assault.attack(force), self.assault.defence
        support, theirs = self.line.support or 0, self.line.defensive_support
        low = ratio(attack.low + support, defence.high + theirs)
        return self._columns(low, ratio(attack.high + support, defence.low + theirs))

    def reaches_its_odds(self, force: Sequence[Unit]) -> bool:
        return bool(force) and (not self.declared or self.columns(force)[-1] >= self.declared[0])

    def may_have_support(self, defending: bool) -> bool:
        """Whether a side may have added support that was not declared: it has air or naval units somewhere."""
        declared = self.line.defensive_support if defending else self.line.support
        if declared is None:
            return True
        if declared or self.phase.case.settings["support-is-declared"]:
            return False
        defender = self.assault.defenders[0].side
        return any(side is None or (side == defender) == defending for side in self.phase.game.supporting_sides)

    def may_have_more(self) -> tuple[Fact, ...]:
        """What else may have added to the attack: unknown pieces nearby, and support that was not declared."""
        target, enemy = self.assault.target, self.assault.defenders[0].side
        pieces = self.phase.unknowns(target.neighbours, self.assault.time)
        hidden = (facts.counter(piece) for piece in pieces if piece.side != enemy or not piece.side)
        return (*hidden, *([SUPPORT] if self.able and self.may_have_support(defending=False) else []))

    def working(self, force: Sequence[Unit]) -> tuple[str, ...]:
        def support(points: float | None) -> str:
            return f"; declared support {figure(points)}" if points else ""

        changes = modifiers.modifiers(self.assault, force) if force else []
        return (
            f"Attack {self.assault.attack(force)}{support(self.line.support)}",
            f"Defence {self.assault.defence}{support(self.line.defensive_support)}",
            *([f"Die: {listing(changes)}"] if changes else []),
        )

    def _worth(self, unit: Unit) -> float:
        return self.assault.share(unit).high

    def _columns(self, low: float, high: float) -> list[float]:
        table = self.table
        standard = [each for each in (0, *table.columns) if table.column(low) <= each <= table.column(high)]
        dice = self.declaration.other_dice
        return self.phase.case.decide("europa_columns", standard, columns=table.columns, low=low, high=high, dice=dice)
