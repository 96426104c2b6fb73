"""One reading of a declared attack: the forces that can have made it, and the odds of each."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.chat.terms import Terms
from vassal_umpire.plugins.hexgame.combat.after_combat import AfterCombat
from vassal_umpire.plugins.hexgame.combat.combat_table import CombatTable
from vassal_umpire.plugins.hexgame.combat.forces import Force, ForceSearch, Wanted, alike
from vassal_umpire.plugins.hexgame.combat.strength import ratio
from vassal_umpire.plugins.hexgame.stacks.limits import Limits
from vassal_umpire.plugins.hexgame.units import Unit

SUPPORT = Fact("players", "the air or naval support", "name it in the declaration, as in '+4 air'")


class Attack:
    def __init__(
        self,
        declaration: Declaration,
        terms: Terms,
        after: AfterCombat,
        table: CombatTable,
        barred: Mapping[str, str] = {},
        hex_is_sure: bool = True,
    ) -> None:
        """`barred` gives, for a unit that may not attack, the reason."""
        self.declaration, self.terms, self.after, self.table, self.barred = declaration, terms, after, table, barred
        self.assault, self.phase, self.target = after.assault, after.assault.phase, after.assault.target
        self.is_sure = hex_is_sure and declaration.roll_is_sure and not declaration.may_be_talk
        self.pool = [fate.unit for fate in after.attackers.values()]
        self.able = [unit for unit in self.pool if not unit.overstacked and unit.id not in barred]
        # More than one column only where a house rule may round the declared odds either way.
        self.declared = [] if terms.odds is None else self._columns(terms.odds, terms.odds)

    def forces(self, search: ForceSearch, without: Sequence[Unit] = ()) -> Iterator[Force]:
        """Those that give the declared odds: first those with every unit that shows a result, then the others."""
        taken, fates = {unit.id for unit in without}, self.after.attackers
        able = tuple(unit for unit in self.able if unit.id not in taken)
        acted = tuple(unit for unit in able if fates[unit.id].changes)
        actors = tuple(unit for unit in self.actors if unit.id not in taken)
        likely = [able, acted] if actors == acted else [actors, able, acted]
        cores = [core for core in dict.fromkeys((actors, ())) if self.fits(core)]
        column_below = self.table.column(self.declared[0], shift=-1) if self.declared else 0
        needed = column_below * self.assault.defence.low - (self.terms.support or 0)
        wanted = Wanted(self.fits, self._worth, needed, self._kind)
        searched = chain.from_iterable(search.forces(able, wanted, core) for core in cores)
        return filter(self.reaches_its_odds, chain(filter(self.fits, likely), searched))

    @cached_property
    def actors(self) -> Force:
        acted = {fate.unit.id for fate in self.after.actors}
        return tuple(unit for unit in self.able if unit.id in acted)

    @property
    def may_be_in_another_phase(self) -> bool:
        """The phase was only fitted to the play, and any named attackers may also fire in one whose results differ."""
        phase, declaration = self.phase, self.declaration
        named = [unit for id in declaration.sites.attackers if (unit := phase.unit(id, declaration.time))]
        others = (rule for rule in phase.game.rules.phases if rule not in phase.rules and rule.defender_only)
        firing = ([unit for unit in named or self.pool if unit.is_in(rule.attack)] for rule in others)
        return phase.is_fitted and any(guns and len(guns) >= len(named) for guns in firing)

    def strongest(self) -> Force:
        chosen: Force = ()
        for stack in self._by_hex.values():
            options = [stack] if self.fits(stack) else ForceSearch().forces(stack, Wanted(self.fits, self._worth))
            chosen += max(options, key=lambda force: self.assault.attack((*chosen, *force)).high, default=())
        return chosen

    def fits(self, force: Sequence[Unit]) -> bool:
        return all(each.may_fit([u for u in force if u.place is place]) for place, each in self.limits.items())

    def doubts(self, force: Force) -> Iterator[Fact]:
        """About whether all of a force may take part."""
        distant = [unit for unit in force if unit.hex.distance(self.target) > 1]
        if distant and not self.phase.game.rules.combat.ranged:
            yield facts.players(f"whether {listing(distant)} may fire at a range of two hexes")
        if force and self.terms.support and self.phase.history.has_lost_all_support(force[0].side):
            yield facts.players("what gave the support, since his air and naval units are all eliminated")
        for place, limits in self.limits.items():
            yield from limits.doubts([unit for unit in force if unit.place is place])

    @cached_property
    def limits(self) -> dict[Place, Limits]:
        """On how many may attack from each hex."""
        phase, whose = self.phase, self.phase.game.rules.combat.stacking_limit_of
        if whose is None:
            return {}
        limits = {}
        for place, stack in self._by_hex.items():
            markers = phase.others(place, self.assault.time)
            limits[place] = phase.game.limits(place if whose == "attacker" else self.target, stack, markers, phase.date)
        return limits

    def columns(self, force: Sequence[Unit]) -> list[float]:
        """Every column that the missing facts leave open, rising."""
        attack, defence = self.assault.attack(force), self.assault.defence
        ours, theirs = self.terms.support or 0, self.terms.defensive_support
        low = ratio(attack.low + ours, defence.high + theirs)
        return self._columns(low, ratio(attack.high + ours, defence.low + theirs))

    def reaches_its_odds(self, force: Sequence[Unit]) -> bool:
        return bool(force) and (not self.declared or self.columns(force)[-1] >= self.declared[0])

    def may_have_support(self, defending: bool) -> bool:
        """Whether a side may have added support that was not declared: it has air or naval units somewhere."""
        declared = self.terms.defensive_support if defending else self.terms.support
        if declared is None:
            return True
        if (
            declared
            or self.phase.case.settings["support-is-declared"]
            or not self.phase.game.rules.combat.support_words
        ):
            return False
        defender = self.assault.defenders[0].side
        return any(side is None or (side == defender) == defending for side in self.phase.history.supporting_sides)

    def may_have_more(self) -> tuple[Fact, ...]:
        """What else may have added to the attack: unknown pieces nearby, and support that was not declared."""
        enemy = self.assault.defenders[0].side
        pieces = self.phase.unknowns(self.target.neighbours, self.assault.time)
        hidden = tuple(facts.counter(piece) for piece in pieces if piece.side != enemy or not piece.side)
        return (*hidden, SUPPORT) if self.able and self.may_have_support(defending=False) else hidden

    def working(self, force: Sequence[Unit]) -> tuple[str, ...]:
        lines = [
            _with_support(f"Attack {self.assault.attack(force)}", self.terms.support),
            _with_support(f"Defence {self.assault.defence}", self.terms.defensive_support),
        ]
        if force and (modifiers := self.assault.modifiers(force)):
            lines.append(f"Die: {listing(modifiers)}")
        return tuple(lines)

    @cached_property
    def _by_hex(self) -> dict[Place, Force]:
        stacks: dict[Place, Force] = {}
        for unit in self.able:
            stacks[unit.hex] = (*stacks.get(unit.hex, ()), unit)
        return stacks

    def _worth(self, unit: Unit) -> float:
        return self.assault.share(unit).high

    def _kind(self, unit: Unit) -> object:
        return unit.id if self.after.attackers[unit.id].changes else (alike(unit), unit.place)

    def _columns(self, low: float, high: float) -> list[float]:
        table, dice = self.table, self.declaration.other_dice
        lowest, highest = table.column(low), table.column(high)
        standard = [each for each in (0, *table.columns) if lowest <= each <= highest]
        return self.phase.game.house_rules("columns", standard, columns=table.columns, low=low, high=high, dice=dice)


def _with_support(line: str, points: float | None) -> str:
    return f"{line}; declared support {figure(points)}" if points else line
