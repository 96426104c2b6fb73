"""One declared attack: who can have made it, at what odds, and with what result."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from vassal_umpire.api import Fact, Place, Severity
from vassal_umpire.core.words import figure, listing
from vassal_umpire.plugins.europa import facts, modifiers
from vassal_umpire.plugins.europa.aftermath import Aftermath, Outcome
from vassal_umpire.plugins.europa.combat_table import combat_table, odds_name
from vassal_umpire.plugins.europa.declarations import Declaration
from vassal_umpire.plugins.europa.forces import Force, Search
from vassal_umpire.plugins.europa.resolution import resolve
from vassal_umpire.plugins.europa.stacking import Limits
from vassal_umpire.plugins.europa.strength import Assault, ratio
from vassal_umpire.plugins.europa.units import Unit

SUPPORT = Fact("players", "the air or naval support", "name it in the declaration, as in '+4 air'")
_STAGES = ("combat-result", "modifier", "lower odds", "combat-odds")


class Ruling(NamedTuple):
    severity: Severity | None
    rule: str
    message: str
    force: Force
    outcome: Outcome | None = None
    missing: tuple[Fact, ...] = ()

    @property
    def badness(self) -> tuple[bool, int, int]:
        """A force that gives the declared odds is believed before one that would explain the result."""
        grade = (None, "note", "doubtful", "illegal").index(self.severity)
        return self.rule != "combat-result", grade, _STAGES.index(self.rule)


class Attack:
    def __init__(
        self,
        declaration: Declaration,
        assault: Assault,
        pool: Sequence[Unit],
        bystanders: Sequence[Unit],
        until: Mapping[str, int],
    ) -> None:
        self.declaration = declaration
        self.assault = assault
        self.phase = phase = assault.phase
        self.pool = pool
        self.barred = {
            unit.id: why for unit in pool if (why := phase.case.decide("europa_barred", "", unit=unit, phase=phase))
        }
        self.able = [unit for unit in pool if not unit.overstacked and unit.id not in self.barred]
        self.aftermath = Aftermath(assault, pool, bystanders, until)
        self.table = phase.case.shared(combat_table)
        self.declared = None if declaration.line.odds is None else self.table.column(declaration.line.odds)

    @cached_property
    def ruling(self) -> Ruling:
        search = Search(1500)
        best: Ruling | None = None
        for force in self.forces(search):
            ruling = self._judge(force)
            if best is None or ruling.badness < best.badness:
                best = ruling
            if best.severity in (None, "note") or (best.rule == "combat-result" and self._same_for_any_force(best)):
                return best
        if best is None or best.rule == "combat-odds":
            return self._too_high()
        if search.capped and best.severity == "illegal":
            best = best._replace(severity="doubtful", missing=(facts.players("which of the many units attacked"),))
        return best._replace(rule=best.rule if best.rule == "combat-result" else "combat-odds")

    def forces(self, search: Search, without: Sequence[Unit] = ()) -> Iterator[Force]:
        """Those that may reach the declared odds: all the units, those that show a result, then every other."""
        able = [unit for unit in self.able if unit.id not in {each.id for each in without}]
        actors = tuple(unit for unit in able if self.aftermath.attackers[unit.id].hops)
        likely = [force for force in (tuple(able), actors) if force and self.fits(force)]
        below = self.table.column(self.declared or 0, shift=-1)  # a house rule may round up
        needed = below * self.assault.defence.low - (self.declaration.line.support or 0)
        return chain(likely, search.forces(able, self.fits, lambda unit: self.assault.share(unit).high, needed))

    def fits(self, force: Sequence[Unit]) -> bool:
        """The defender's hex sets the stacking limit for each hex that attacks it."""
        return all(
            limits.may_fit([unit for unit in force if unit.place is place]) for place, limits in self._limits.items()
        )

    def columns(self, force: Sequence[Unit]) -> list[float]:
        attack, defence, line = self.assault.attack(force), self.assault.defence, self.declaration.line
        support = line.support or 0
        low = ratio(attack.low + support, defence.high + line.defensive_support)
        high = ratio(attack.high + support, defence.low + line.defensive_support)
        standard = [
            each for each in (0, *self.table.columns) if self.table.column(low) <= each <= self.table.column(high)
        ]
        return self.phase.case.decide("europa_columns", standard, low=low, high=high, dice=self.declaration.other_dice)

    def reaches_its_odds(self, force: Sequence[Unit]) -> bool:
        return self.columns(force)[-1] >= (self.declared or 0)

    def may_have_more(self) -> tuple[Fact, ...]:
        """What else may have added to the attack: unknown pieces nearby, and support that was not declared."""
        target, enemy = self.assault.target, self.assault.defenders[0].side
        pieces = self.phase.unknowns(target.neighbours, self.assault.time)
        hidden = (facts.counter(piece) for piece in pieces if piece.side != enemy or not piece.side)
        return (*hidden, *([SUPPORT] if self.able and self._has_support(defending=False) else []))

    def working(self, force: Sequence[Unit]) -> tuple[str, ...]:
        line = self.declaration.line
        changes = modifiers.modifiers(self.assault, force)
        return (
            f"Attack {self.assault.attack(force)}"
            + f"; declared support {figure(line.support or 0)}" * bool(line.support),
            f"Defence {self.assault.defence}"
            + f"; declared support {figure(line.defensive_support)}" * bool(line.defensive_support),
            *([f"Die: {listing(changes)}"] if changes else []),
        )

    def _judge(self, force: Force) -> Ruling:
        line, declared = self.declaration.line, self.declared
        columns = self.columns(force)
        unknown = (*self.assault.attack(force).missing, *self.assault.defence.missing)
        if declared is not None and declared > columns[-1]:
            return Ruling("illegal", "combat-odds", "", force)
        if declared is not None and declared < columns[0] and not self._has_support(defending=True):
            message = (
                f"The attack was declared at {odds_name(declared)}, but the odds are at least {odds_name(columns[0])}."
            )
            return self._with_result(Ruling("doubtful", "lower odds", message, force, missing=(SUPPORT,)))
        changes = modifiers.modifiers(self.assault, force)
        span, about_die = modifiers.span(changes), tuple(each.fact for each in changes if each.fact)
        if line.modifier is not None and line.modifier not in span:
            # Nobody may give up an armour bonus, since required losses go with it.
            sure = line.modifier > span[-1] or (
                self.assault.ground.weather and any(c.name == "armour" and c.low > 0 for c in changes)
            )
            message = f"The attack was declared at {line.modifier:+}, but the modifier is {'at most ' if line.modifier > span[-1] else 'at least '}{span[-1] if line.modifier > span[-1] else span[0]:+}."
            missing = () if sure else (facts.players("where the other modifiers come from"),)
            return self._with_result(
                Ruling("illegal" if sure else "doubtful", "modifier", message, force, missing=missing)
            )
        if declared is None and (self._has_support(defending=False) or self._has_support(defending=True)):
            columns, unknown = list(self.table.columns), (*unknown, SUPPORT)
        open_facts = (*(unknown if declared is None else ()), *(about_die if line.modifier is None else ()))
        verdict = resolve(
            self.aftermath,
            self.declaration,
            force,
            columns if declared is None else [declared],
            span if line.modifier is None else [line.modifier],
            tuple(dict.fromkeys(open_facts)),
        )
        assumed = (
            *(unknown if (declared or 0) > columns[0] else ()),
            *(about_die if line.modifier is not None and line.modifier > span[0] else ()),
            *self._stacking_doubts(force),
        )
        if verdict.badness < 2 and assumed:
            message = "The declared odds and modifier are right only if the missing facts favour the attacker."
            return Ruling("doubtful", "combat-result", message, force, verdict.outcome, tuple(dict.fromkeys(assumed)))
        return Ruling(verdict.severity, "combat-result", verdict.message, force, verdict.outcome, verdict.missing)

    def _with_result(self, ruling: Ruling) -> Ruling:
        """Wrong odds are one mistake, so the result is read at the odds that were declared."""
        line = self.declaration.line
        span = (
            modifiers.span(modifiers.modifiers(self.assault, ruling.force))
            if line.modifier is None
            else [line.modifier]
        )
        verdict = resolve(
            self.aftermath,
            self.declaration,
            ruling.force,
            [self.declared] if self.declared is not None else self.columns(ruling.force),
            span,
        )
        return ruling._replace(outcome=verdict.outcome if verdict.badness < 2 else None)

    def _too_high(self) -> Ruling:
        target, force = self.assault.target, self.strongest()
        best = self.columns(force)[-1] if force else 0
        declared = (
            f"The attack on {target} was declared at {odds_name(self.declared)}"
            if self.declared
            else f"{target} was attacked"
        )
        rule, why = (
            "combat-odds",
            f"the odds are {odds_name(best)} at best" if force else "no unit next to it could attack",
        )

        def enough(units: Sequence[Unit]) -> bool:
            return bool(units) and self.reaches_its_odds([unit._replace(overstacked=False) for unit in units])

        if enough(self.able):
            limit = next(limits for limits in self._limits.values() if limits.possible).possible[0].limit
            rule, why = (
                "attack-stacking",
                f"the {limit.name} stacking limit holds for each hex that attacks it, and then {why}",
            )
        elif enough(self.pool):
            held = [
                f"{unit} {self.barred.get(unit.id, 'is in an overstack')}"
                for unit in self.pool
                if unit not in self.able
            ]
            rule = "combat-odds" if self.barred else "overstack-action"
            why = f"{listing(held)} and may not attack" + f", so {why}" * bool(force)
        ruling = Ruling("illegal", rule, f"{declared}, but {why}.", force or tuple(self.pool))
        unplaced = (
            () if self.declaration.sure and self.pool else (facts.players("which hex was attacked, and from where"),)
        )
        if missing := (*self.may_have_more(), *unplaced):
            ruling = ruling._replace(severity="doubtful", missing=missing)
        return self._with_result(ruling) if ruling.force else ruling

    def strongest(self) -> Force:
        chosen: Force = ()
        for place in self._limits:
            own = [unit for unit in self.able if unit.place is place]
            options = (
                [tuple(own)]
                if self.fits(own)
                else Search().forces(
                    own,
                    self.fits,
                    lambda unit: self.assault.share(unit).high,
                    kind=lambda unit: (unit.profile, unit[6:]),
                )
            )
            chosen += max(options, key=lambda force: self.assault.attack((*chosen, *force)).high, default=())
        return chosen

    def _same_for_any_force(self, ruling: Ruling) -> bool:
        """Whether another choice of attackers could change nothing."""
        line = self.declaration.line
        if (
            ruling.outcome is None
            or self.declared is None
            or ruling.outcome.battle.result[:2] not in ("DR", "DH", "DE", "AS")
        ):
            return False
        return line.modifier is not None or not any(unit.profile.combat_motorized for unit in self.able)

    @cached_property
    def _limits(self) -> dict[Place | None, Limits]:
        phase, time = self.phase, self.assault.time
        by_hex: dict[Place, list[Unit]] = {}
        for unit in self.able:
            by_hex.setdefault(unit.hex, []).append(unit)
        # Before Fire in the East, the attacker's own hex set the limit.
        own_hex = phase.game.stacking.by_attackers_hex
        return {
            place: phase.game.stacking.limits(
                place if own_hex else self.assault.target, units, phase.others(place, time), phase.date
            )
            for place, units in by_hex.items()
        }

    def _stacking_doubts(self, force: Force) -> Iterator[Fact]:
        for place, limits in self._limits.items():
            yield from limits.doubts([unit for unit in force if unit.place is place])

    def _has_support(self, defending: bool) -> bool:
        """Whether a side may have added support that was not declared: it has air or naval units somewhere."""
        line = self.declaration.line
        if not defending and line.support is None:
            return True
        if self.phase.case.settings["support-is-declared"] or (line.defensive_support if defending else line.support):
            return False
        defender = self.assault.defenders[0].side
        return any(side is None or (side == defender) == defending for side in self.phase.game.supporting_sides)
