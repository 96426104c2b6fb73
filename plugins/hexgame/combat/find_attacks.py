"""Where and when each declared attack of a phase was fought, and the units that it may involve."""

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration
from vassal_umpire.plugins.hexgame.chat.naming import Certainty
from vassal_umpire.plugins.hexgame.combat.after_combat import AfterCombat, Surroundings
from vassal_umpire.plugins.hexgame.combat.assault import assault_on
from vassal_umpire.plugins.hexgame.combat.attackers import attackers_around
from vassal_umpire.plugins.hexgame.movement.journeys import AwaitingRemoval
from vassal_umpire.plugins.hexgame.turns.history import UnitChange
from vassal_umpire.plugins.hexgame.turns.phase import Phase
from vassal_umpire.plugins.hexgame.units import Unit, ids

LONGEST_RETREAT = 3
_MOST_SITES = 4
_STEPS_TO_TAKE_OVER = 10


class Site(NamedTuple):
    target: Place
    time: int  # just before the fight
    origins: tuple[Place, ...]
    is_sure: bool
    needs_proof: bool = False  # it was only mentioned, so it counts only if all that followed fits it


class PlacedAttacks:
    def __init__(self, phase: Phase, declarations: Sequence[Declaration]) -> None:
        self._phase, self._declarations = phase, declarations
        self._times: dict[Place, list[int]] = {}  # at which each hex was attacked
        self.sites: dict[Declaration, list[Site]] = {}  # the likeliest first; none if nothing shows the hex
        rolled_for = _last_times([each for each in declarations if each.rolls])
        settled = _last_times([each for each in declarations if each.is_resolved or each.announced])
        for each in declarations:
            later = rolled_for if each.is_resolved or each.announced else settled
            is_a_plan = not each.rolls and any(later.get(place, 0) > each.time for place in each.target.places)
            sites = [] if is_a_plan else self._sites(each)
            self.sites[each] = [] if sites and self._is_a_recap(each, sites[0]) else sites
            for site in self.sites[each][:1]:
                self._times.setdefault(site.target, []).append(site.time)
        fought = [(each, sites[0].time) for each, sites in self.sites.items() if sites]
        self._next_attack = {each: time for (each, _), (_, time) in pairwise(fought)}

    def combats(
        self, declaration: Declaration, site: Site, awaiting: AwaitingRemoval, advanced: Container[str]
    ) -> Iterator[AfterCombat]:
        """One, or where an attack may pick one unit out of a stack, one for each. `advanced` after an earlier one."""
        phase, target, since = self._phase, site.target, site.time
        defenders, bystanders = self._defenders_and_bystanders(site)
        side = defenders[0].side
        # Attackers are where the phase found them, unless they may go on to another fight after an advance.
        stand_still = phase.is_combat and phase.game.rules.combat.once_a_phase
        pool = attackers_around(phase, target, side, phase.start if stand_still else since, site.origins)
        if stand_still and not pool:
            pool = [unit for unit in attackers_around(phase, target, side, since, site.origins) if unit.id in advanced]
        until, next_attack = self._next_combats(site, side), self._next_attack.get(declaration, inf)
        surroundings = Surroundings(awaiting, bystanders, until, next_attack)
        for picked in self._picks(defenders, declaration):
            yield AfterCombat(assault_on(phase, target, picked, since), pool, surroundings)

    def _is_a_recap(self, declaration: Declaration, site: Site) -> bool:
        """Of an attack that is known already, or of an undeclared one since which others have been rolled."""
        is_long_over = self._phase.has_rolls(site.time, declaration.time)
        return not declaration.rolls and (site.target in self._times or is_long_over)

    def _picks(self, defenders: list[Unit], declaration: Declaration) -> list[list[Unit]]:
        """The likeliest first: a unit that shows a result, then one that is named."""
        if len(defenders) == 1 or not any(rule.one_defender for rule in self._phase.rules):
            return [defenders]
        changes = self._phase.history.changes_to
        hit = [unit for unit in defenders if changes(unit.id, declaration.time, declaration.until)]
        named = [unit for unit in defenders if unit.id in declaration.target.units]
        return [*([unit] for unit in dict.fromkeys((*named, *hit)) or defenders), defenders]

    def _defenders_and_bystanders(self, site: Site) -> tuple[list[Unit], list[Unit]]:
        """Units that retreated in from an earlier attack add nothing, and share the result."""
        phase, present = self._phase, self._defenders(site.target, site.time)
        if not phase.game.rules.combat.once_a_phase:
            return present, []
        began = phase.start if phase.is_combat else min(time for times in self._times.values() for time in times)
        residents = {unit.id for unit in phase.units(site.target, began)}
        late = [unit for unit in present if unit.id not in residents]
        if len(late) == len(present):
            return [unit._replace(overstacked=True) for unit in late], []
        return [unit for unit in present if unit.id in residents], late

    def _next_combats(self, site: Site, defending: str | None) -> dict[str, int]:
        """What happens to a unit once it is in another attack belongs to that attack."""
        if any(rule.one_defender for rule in self._phase.rules):
            return self._next_shots(site)
        hexes = site.target.within(LONGEST_RETREAT)
        later = [(time, other) for other in hexes for time in self._times.get(other, ()) if time > site.time]
        until = {}
        for time, other in sorted(later, key=lambda each: -each[0]):
            beside = (unit for place in other.neighbours for unit in self._phase.units(place, time))
            for unit in (*self._phase.units(other, time), *(unit for unit in beside if unit.side != defending)):
                until[unit.id] = time
        return until

    def _next_shots(self, site: Site) -> dict[str, int]:
        """A unit in a stack is in a later attack on its hex, unless that one names another."""
        until: dict[str, int] = {}
        for declaration, sites in reversed(self.sites.items()):
            if sites and sites[0].time > site.time and declaration.rolls:
                present = ids(self._phase.enemies(sites[0].target, sites[0].time))
                named = [id for id in present if id in declaration.target.units]
                until |= dict.fromkeys(named or present, declaration.rolls[0].time)
        return until

    def _defenders(self, target: Place, time: int) -> list[Unit]:
        phase = self._phase
        side_is_a_guess = phase.span.assumed and not phase.is_fitted
        return phase.enemies(target, time) or (phase.units(target, time) if side_is_a_guess else [])

    def _sites(self, declaration: Declaration) -> list[Site]:
        sites = self._by_number(declaration) or self._at(declaration, self._named_or_hit(declaration))
        hit = self._hexes_hit(declaration)
        if sites and sites[0].target in hit:
            return sites
        # A hex that is named later may be a correction.
        others = [place for place in declaration.other_places if all(place is not site.target for site in sites)]
        mentioned = self._at(declaration, dict.fromkeys(others, False)) if declaration.has_odds else []
        if borne_out := [site for site in mentioned if site.target in hit and not self._is_declared(site.target)]:
            return [*borne_out, *sites][:_MOST_SITES]
        return [*sites, *(site._replace(needs_proof=bool(sites)) for site in mentioned)][:_MOST_SITES]

    def _is_declared(self, place: Place) -> bool:
        return any(each.target.hex is place and each.rolls for each in self._declarations)

    def _by_number(self, declaration: Declaration) -> list[Site]:
        if declaration.target.certainty is Certainty.HEX_NUMBER:
            place, origins = self._the_right_way_round(declaration)
            return self._at(declaration, {place: len(declaration.target.places) == 1}, origins)
        # The only hex in '1512 2:1, DR on a 6' stands where an attacker's would.
        held = [place for place in declaration.sites.origins if self._defenders(place, declaration.time)]
        return self._at(declaration, {held[0]: True}) if len(held) == 1 and not declaration.target.is_clear else []

    def _at(self, declaration: Declaration, hexes: Mapping[Place, bool], origins: tuple[Place, ...] = ()) -> list[Site]:
        """`hexes` are those that may be meant, and whether each surely is."""
        moments = {place: self._fought_at(declaration, place) for place in hexes}
        return [Site(place, time, origins, hexes[place]) for place, time in moments.items() if time is not None]

    def _the_right_way_round(self, declaration: Declaration) -> tuple[Place, tuple[Place, ...]]:
        """Some name the defender's hex last."""
        phase, target, origins = self._phase, declaration.target.places[0], declaration.sites.origins
        held = [place for place in origins if self._defenders(place, declaration.time)]
        if phase.side and not phase.span.assumed and len(held) == 1 and not self._defenders(target, phase.start):
            return held[0], ()
        return target, origins

    def _named_or_hit(self, declaration: Declaration) -> dict[Place, bool]:
        """Each hex that may be meant, and whether it surely is. What happened next counts for more than a name."""
        naming, hit = declaration.target, self._hexes_hit(declaration)
        named = [place for place in naming.places if self._fought_at(declaration, place) is not None]
        if borne_out := [place for place in hit if place in named]:
            is_the_only_one = len(hit) == 1 and self._is_beside_the_attackers(hit[0], declaration)
            return dict.fromkeys(borne_out[:1], naming.is_clear or is_the_only_one)
        if not declaration.has_odds and (naming.certainty is Certainty.GUESS or self._phase.is_fitted):
            return {}
        if naming.certainty is Certainty.HEX_NUMBER:  # it is empty, so mistyped, or its pieces are concealed
            return dict.fromkeys(
                hit if declaration.rolls and not self._phase.unknowns(naming.places, declaration.time) else (), False
            )
        if naming.certainty is Certainty.GUESS:
            return dict.fromkeys(hit or self._facing_the_attackers(declaration), False)
        if not hit and (late := self._hit_soon_after(declaration)) not in (None, *named):
            return dict.fromkeys(filter(None, (*named, late)), False)
        return dict.fromkeys(hit, False) | dict.fromkeys(named, len(named) == 1 and not hit)

    def _hit_soon_after(self, declaration: Declaration) -> Place | None:
        """The defender may carry out the phase's last result as he takes over, and on the unit that was meant."""
        phase = self._phase
        changes = phase.history.unit_changes_between(phase.end, min(declaration.until, phase.end + _STEPS_TO_TAKE_OVER))
        logged = (each for each in changes if each.time not in phase.history.unlogged)
        return next((each.origin for each in logged if each.unit.side != phase.side), None)

    def _facing_the_attackers(self, declaration: Declaration) -> list[Place]:
        """The one enemy hex that every named attacker is in, or else next to."""
        phase, time = self._phase, declaration.time
        units = (phase.unit(id, time) for id in declaration.sites.attackers)
        hexes = [unit.hex for unit in units if unit and unit.place and unit.side == phase.side]
        for reach in (0, 1):
            near = (place for first in hexes[:1] for place in first.within(reach) if phase.enemies(place, time))
            facing = [place for place in near if all(place.distance(each) <= reach for each in hexes)]
            if len(facing) == 1:
                return facing
        return []

    def _is_beside_the_attackers(self, place: Place, declaration: Declaration) -> bool:
        units = (self._phase.unit(id, declaration.time) for id in declaration.sites.attackers)
        return any(unit and unit.place in place.neighbours for unit in units)

    def _hexes_hit(self, declaration: Declaration) -> list[Place]:
        """Where the enemy units that changed before the next declaration were."""
        phase = self._phase
        first_seen: dict[str, Place | None] = {}
        for change in phase.history.unit_changes_between(declaration.time, min(declaration.until, phase.end)):
            if change.unit.side != phase.side and not change.unit.is_in(phase.game.rules.steps.expendable):
                first_seen.setdefault(change.unit.id, change.origin)
        hit = [place for place in dict.fromkeys(first_seen.values()) if place]
        fresh = [place for place in hit if place not in self._times]
        return fresh if fresh or phase.game.rules.combat.once_a_phase else hit

    def _fought_at(self, declaration: Declaration, target: Place) -> int | None:
        """Before the line, if the result was carried out first. None if the attack was never made."""
        phase, time = self._phase, declaration.time
        leaving = [change for change in phase.leaving(target) if change.unit.side != phase.side]
        if not (declaration.is_resolved or leaving):
            return None
        before_they_left = min((change.time - 1 for change in leaving if change.time <= time), default=None)
        if not self._defenders(target, time) or (before_they_left is not None and not phase.enemies(target, time)):
            return before_they_left
        is_the_first = phase.is_combat and target not in self._times
        return min([time, *self._before_early_losses(target, leaving)]) if is_the_first else time

    def _before_early_losses(self, target: Place, leaving: Sequence[UnitChange]) -> list[int]:
        """A unit that retreated into the hex, and lost a step there, shows the result of another attack."""
        residents = ids(self._phase.units(target, self._phase.start))
        return [change.time - 1 for change in leaving if not change.is_move and change.unit.id in residents]


def _last_times(declarations: Sequence[Declaration]) -> dict[Place, int]:
    """For each hex that they name, counting only those with odds or a roll, since a recap may have neither."""
    named = (each for each in declarations if each.target.places and (each.rolls or each.has_odds))
    return {each.target.places[0]: each.time for each in named}
