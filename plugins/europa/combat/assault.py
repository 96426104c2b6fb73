"""Strengths and die modifiers in Europa, for combat and overruns alike: support, supply, artillery and landings."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import inf

from vassal_umpire.api import Fact
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.europa import rulebook, supply
from vassal_umpire.plugins.europa.combat import armour
from vassal_umpire.plugins.europa.combat.ground import DefenderTerrain
from vassal_umpire.plugins.europa.stacks import overstacks
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.assault import WORST_DIE, Assault
from vassal_umpire.plugins.hexgame.combat.strength import Factor, Modifier, Share, Strength
from vassal_umpire.plugins.hexgame.judge_stack import UNMARKED_OVERSTACK
from vassal_umpire.plugins.hexgame.units import Unit, ids, res

_UNSUPPORTED = "lack of support"
_LANDS_READY = {"commando", "amphibious", "marine"}
_CADRE_SUPPORT = Fact("players", "whether the cadre is self-supported", "give its ratings a * in roster.csv if it is")
_EXCESS_ARTILLERY = facts.players("whether excess artillery with no strength counts 1")


class EuropaAssault(Assault):
    @cached_property
    def ground(self) -> DefenderTerrain:
        return DefenderTerrain(self.phase, self.target, self.defenders, self.markers)

    @cached_property
    def features(self) -> set[str]:
        return self.ground.features

    def attack(self, force: Sequence[Unit]) -> Strength:
        able = [unit for unit in force if not unit.overstacked]
        supported = {unit.place for unit in able if unit.profile.gives_support}
        return self._total([self._attacking(unit, unit.place in supported) for unit in able])

    def share(self, unit: Unit) -> Share:
        return self._attacking(unit, supported=True)

    def modifiers(self, force: Sequence[Unit]) -> list[Modifier]:
        found = self._of_terrain_and_weather()
        if fort := self.ground.fort:
            doubt = self.ground.fort_doubt
            found.append(Modifier(fort.name, fort.die, 0 if doubt else fort.die, doubt))
        if of_armour := self.phase.case.shared(armour.Armour).modifier(self.phase, force, self.defenders, self.ground):
            found.append(of_armour)
        found += self._on_unknown_terms(force)
        return self.phase.case.decide("europa_modifiers", found, assault=self, force=force)

    def fewer_may_roll_otherwise(self, units: Sequence[Unit]) -> bool:
        return any(unit.profile.combat_motorized for unit in units)

    def must_take_its_bonus(self, modifiers: Sequence[Modifier]) -> bool:
        """Nobody may give up an armour bonus, since required losses go with it."""
        return self.weather is not None and any(each.name == armour.NAME and each.low > 0 for each in modifiers)

    def _attacking(self, unit: Unit, supported: bool) -> Share:
        key = (unit.id, unit.place, supported)
        if key not in self._shares:
            is_landing = unit.place is self.target and "parachute" not in unit.profile.types
            lands_ready = is_landing and not unit.profile.types.isdisjoint(_LANDS_READY)
            factors = [] if supported or lands_ready else list(self._without_support(unit))
            factors += [*supply.strength_factors(self.phase, unit, attacking=True), *self.ground.factors(unit)]
            if is_landing:
                factors.append(Factor("landing", 0.5, 0.5) if lands_ready else Factor("landing", 0.25, 0.25))
            self._shares[key] = Share.of(unit, unit.profile.attack, factors)
        return self._shares[key]

    def _defending(self, unit: Unit, defenders: Sequence[Unit]) -> Iterator[Factor]:
        supporters = {each.id for each in defenders if each.profile.gives_support}
        if not supporters:
            yield from self._without_support(unit)
        elif supporters <= self._perhaps_overstacked and unit.id not in self._perhaps_overstacked:
            yield from (each._replace(high=1, fact=UNMARKED_OVERSTACK) for each in self._without_support(unit))
        if unit.id in self._perhaps_overstacked:
            yield Factor("an overstack", 0, 1, UNMARKED_OVERSTACK)
        yield from supply.strength_factors(self.phase, unit, attacking=False)

    @cached_property
    def _perhaps_overstacked(self) -> set[str]:
        """The defenders that may be in an overstack, though no marker says so."""
        phase = self.phase
        if "overstack" not in phase.case.plugins:
            return set()
        unmarked = overstacks.as_it_began(phase)
        known = [unit for unit in self.defenders if unit.id in unmarked]
        rest = [unit for unit in self.defenders if unit.id not in unmarked]
        return {*ids(self.defenders if overstacks.is_over_the_limit(phase, self.target, rest, self.time) else known)}

    def _without_support(self, unit: Unit) -> Iterator[Factor]:
        profile = unit.profile
        if profile.self_supported or profile.size == "none":
            return
        if profile.size is None:
            yield Factor(_UNSUPPORTED, 0.5, 1, facts.counter(unit))
        elif profile.size != "cadre":
            yield Factor(_UNSUPPORTED, 0.5, 0.5)
        elif not rulebook.edition(self.phase.case).cadres_supported:
            yield Factor(_UNSUPPORTED, 0.5, 1, _CADRE_SUPPORT)

    def _total(self, shares: Sequence[Share]) -> Strength:
        """Artillery has its full strength only up to the REs of other units; the rest of it totals 1."""
        guns = [share for share in shares if share.unit.profile.artillery]
        rest = [share for share in shares if not share.unit.profile.artillery]
        room = res(share.unit for share in rest)
        if res(share.unit for share in guns) <= room:
            return Strength(sum(share.low for share in shares), sum(share.high for share in shares), tuple(shares))
        may_be_one = rulebook.edition(self.phase.case).excess_artillery_may_be_one
        low = sum(each.low for each in rest) + _artillery([(s.unit, s.low) for s in guns], room, always_one=False)
        high = sum(each.high for each in rest) + _artillery([(s.unit, s.high) for s in guns], room, may_be_one)
        unknown = (_EXCESS_ARTILLERY,) if may_be_one and low < high else ()
        return Strength(low, high, tuple(shares), (f"artillery past {figure(room)} REs totals 1",), unknown)

    def _of_terrain_and_weather(self) -> list[Modifier]:
        """The weather's own row adds to the terrain's. Without one, a terrain's row for that weather gives both."""
        chart, weather = self.phase.game.chart, self.weather
        if not weather or weather == "clear":
            return list(self._of_the_terrain())
        die = chart.effects(weather).die
        if die is None and self.terrain_is_known and len(self.features) == 1:
            (feature,) = self.features
            if (both := chart.effects(feature, weather).die) is not None:
                return [Modifier(f"{feature} in {weather}", both, both)]
        die = chart.effects("clear", weather).die if die is None else die
        own = Modifier(weather, WORST_DIE, 0, facts.chart(weather)) if die is None else Modifier(weather, die, die)
        return [*self._of_the_terrain(), own]

    def _on_unknown_terms(self, force: Sequence[Unit]) -> Iterator[Modifier]:
        """Bonuses that the games are known to have, on terms that are not known."""
        is_built_up = self.ground.fort or any(feature.endswith(("city", "fortress")) for feature in self.features)
        if is_built_up and any("engineer" in unit.profile.types for unit in force):
            yield Modifier("engineers", 0, 1, facts.players("the engineers' bonus"))
        if any("commando" in unit.profile.types for unit in force):
            yield Modifier("commandos", 0, 1, facts.players("whether the commandos had surprise"))
        are_greek = all(unit.profile.nation == "Greek" for unit in force)
        if are_greek and "mountain" in self.features and rulebook.edition(self.phase.case).greek_mountain_bonus:
            yield Modifier("Greeks in mountains", 0, 2, facts.players("whether Rule 31A applies"))


def is_unsupported(share: Share) -> bool:
    return any(factor.name == _UNSUPPORTED for factor in share.factors)


def _artillery(guns: Sequence[tuple[Unit, float]], room: float, always_one: bool) -> float:
    """The most that guns of these strengths can add."""
    best = {0.0: 0.0}  # the most strength for each number of REs
    for unit, strength in guns:
        for used, total in list(best.items()):
            if (filled := used + unit.profile.res) <= room:
                best[filled] = max(best.get(filled, 0), total + strength)
    whole, everything = max(best.values()), sum(strength for _, strength in guns)
    return whole + (1 if always_one or whole == inf else min(1, everything - whole))
