"""Attack and defence strength, for combat and overruns alike. What is not known widens the bounds."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import inf, prod
from typing import NamedTuple

from vassal_umpire.api import Fact, Place
from vassal_umpire.core.words import figure
from vassal_umpire.plugins.europa import facts
from vassal_umpire.plugins.europa.combat.ground import Factor, Ground
from vassal_umpire.plugins.europa.counters.units import Unit, res
from vassal_umpire.plugins.europa.turns.phase import Phase

UNSUPPORTED = "lack of support"
_LANDS_READY = {"commando", "amphibious", "marine"}
_ISOLATION = Fact("players", "whether the U-1 units are isolated", "use markers named 'U-1 isolated' and 'U-1 black'")
_CADRE_SUPPORT = Fact("players", "whether the cadre is self-supported", "give its ratings a * in roster.csv if it is")


class Share(NamedTuple):
    unit: Unit
    printed: float | None
    factors: tuple[Factor, ...]
    low: float
    high: float

    @property
    def unsupported(self) -> bool:
        return any(factor.name == UNSUPPORTED for factor in self.factors)

    def __str__(self) -> str:
        printed = "?" if self.printed is None else figure(self.printed)
        changes = f": {printed}, {', '.join(map(str, self.factors))}" if self.factors else ""
        return f"{bounds(self.low, self.high)} ({self.unit}{changes})"


class Strength(NamedTuple):
    low: float
    high: float
    shares: tuple[Share, ...] = ()
    notes: tuple[str, ...] = ()
    unknown: tuple[Fact, ...] = ()

    @property
    def missing(self) -> tuple[Fact, ...]:
        own = (factor.fact for share in self.shares for factor in share.factors if factor.fact)
        unrated = (facts.counter(share.unit) for share in self.shares if share.printed is None)
        return tuple(dict.fromkeys((*own, *unrated, *self.unknown)))

    def __str__(self) -> str:
        return f"{bounds(self.low, self.high)}: " + "; ".join(
            filter(None, (" + ".join(map(str, self.shares)), *self.notes))
        )


def bounds(low: float, high: float) -> str:
    return (
        figure(low) if low == high else f"{figure(low)} or more" if high == inf else f"{figure(low)} to {figure(high)}"
    )


def ratio(attack: float, defence: float) -> float:
    return 0 if not attack else inf if not defence or attack == inf else attack / defence


class Assault:
    """A fight for one hex. Each attacker's `place` is the hex that it attacks from."""

    def __init__(self, phase: Phase, target: Place, defenders: Sequence[Unit], time: int) -> None:
        self.phase = phase
        self.target = target
        self.defenders = defenders
        self.time = time
        self.ground = Ground(phase, target, defenders, time)
        self._shares: dict[object, Share] = {}

    def attack(self, force: Sequence[Unit]) -> Strength:
        able = [unit for unit in force if not unit.overstacked]
        supported = {unit.place for unit in able if unit.profile.gives_support}
        return self._total([self.share(unit, unit.place in supported) for unit in able])

    @cached_property
    def defence(self) -> Strength:
        able = [unit for unit in self.defenders if not unit.overstacked]
        supported = any(unit.profile.gives_support for unit in able)
        shares = [
            _share(unit, unit.profile.defence, [*self._support(unit, supported), *_supply(unit, False)])
            for unit in able
        ]
        total = self._total(shares)
        if len(able) < len(self.defenders):
            total = total._replace(notes=(*total.notes, "overstacked units add nothing"))
        if hidden := self.phase.unknowns([self.target], self.time):
            total = total._replace(high=inf, unknown=(*total.unknown, *map(facts.counter, hidden)))
        return total

    def missing(self, force: Sequence[Unit]) -> tuple[Fact, ...]:
        """The facts that leave either side's strength in doubt."""
        return (*self.attack(force).missing, *self.defence.missing)

    def share(self, unit: Unit, supported: bool = True) -> Share:
        key = (unit.id, unit.place, supported)
        if key not in self._shares:
            factors = [*self._support(unit, supported), *_supply(unit, True), *self.ground.factors(unit)]
            if unit.place is self.target and "parachute" not in unit.profile.types:
                ready = not unit.profile.types.isdisjoint(_LANDS_READY)
                factors = [factor for factor in factors if not (ready and factor.name == UNSUPPORTED)]
                factors.append(Factor("landing", 0.5, 0.5) if ready else Factor("landing", 0.25, 0.25))
            self._shares[key] = _share(unit, unit.profile.attack, factors)
        return self._shares[key]

    def _support(self, unit: Unit, supported: bool) -> Iterator[Factor]:
        profile = unit.profile
        if supported or profile.self_supported or profile.size == "none":
            return
        if profile.size is None:
            yield Factor(UNSUPPORTED, 0.5, 1, facts.counter(unit))
        elif profile.size != "cadre":
            yield Factor(UNSUPPORTED, 0.5, 0.5)
        elif not self.phase.game.edition.get("cadres-supported"):
            yield Factor(UNSUPPORTED, 0.5, 1, _CADRE_SUPPORT)

    def _total(self, shares: list[Share]) -> Strength:
        """Artillery has its full strength only up to the REs of other units; the rest of it totals 1."""
        guns = [share for share in shares if share.unit.profile.artillery]
        rest = [share for share in shares if not share.unit.profile.artillery]
        low, high = sum(share.low for share in rest), sum(share.high for share in rest)
        room = res(share.unit for share in rest)
        if res(share.unit for share in guns) <= room:
            return Strength(low + sum(s.low for s in guns), high + sum(s.high for s in guns), tuple(shares))
        lifted = bool(self.phase.game.edition.get("excess-artillery-may-be-one"))
        low += _best_artillery([(share.unit.profile.res, share.low) for share in guns], room, False)
        high += _best_artillery([(share.unit.profile.res, share.high) for share in guns], room, lifted)
        unknown = (facts.players("whether excess artillery with no strength counts 1"),) * (lifted and low < high)
        return Strength(low, high, tuple(shares), (f"artillery past {figure(room)} REs totals 1",), unknown)


def _best_artillery(guns: Sequence[tuple[float, float]], room: float, always_one: bool) -> float:
    best = {0.0: 0.0}  # the most strength for each number of REs
    for size, strength in guns:
        for used, total in list(best.items()):
            if used + size <= room:
                best[used + size] = max(best.get(used + size, 0), total + strength)
    whole, everything = max(best.values()), sum(strength for _, strength in guns)
    return whole + (1 if always_one or whole == inf else min(1, everything - whole))


def _supply(unit: Unit, attacking: bool) -> Iterator[Factor]:
    if unit.supply >= 2:
        yield Factor(f"U-{unit.supply}", 0.5, 0.5)
    elif attacking and unit.supply == 1 and unit.isolated is not False:
        yield Factor("U-1 and isolated", 0.5, 0.5) if unit.isolated else Factor("U-1", 0.5, 1, _ISOLATION)


def _share(unit: Unit, printed: float | None, factors: Iterable[Factor]) -> Share:
    factors = tuple(factors)
    low, high = (0, inf) if printed is None else (printed, printed)
    return Share(unit, printed, factors, low * prod(f.low for f in factors), high * prod(f.high for f in factors))
