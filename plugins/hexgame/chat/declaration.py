"""An attack or overrun as the chat tells it, with the rolls that belong to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from vassal_umpire.api import Place, Rolled
from vassal_umpire.plugins.hexgame.chat.claims import Claim, Plainness
from vassal_umpire.plugins.hexgame.chat.lines import Line
from vassal_umpire.plugins.hexgame.chat.naming import Naming, Sites
from vassal_umpire.plugins.hexgame.chat.terms import Terms, fewest


class Roll(NamedTuple):
    time: int
    rolled: Rolled
    position: int = 0  # among more dice than the combat table takes, thrown at once


@dataclass(frozen=True, eq=False)
class Declaration:
    time: int
    sites: Sites
    readings: tuple[Terms, ...] = (Terms(),)  # the likeliest first
    is_overrun: bool = False
    claims: tuple[Claim, ...] = ()  # of its result
    rolls: tuple[Roll, ...] = ()  # any of them may be its roll
    spare_rolls: tuple[Roll, ...] = ()  # made in its time, but not the one that counts
    other_dice: tuple[Rolled, ...] = ()  # percentile dice and the like
    roll_before: Roll | None = None  # just before it, though it has a roll after it too
    roll_is_sure: bool = True
    shares_its_rolls: bool = False  # with others declared with it, and nothing shows which is whose
    may_be_talk: bool = False  # other things came before the roll, and nothing shows that it was for this
    until: int = 0  # the last moment before the next was declared, or the phase ended
    lines: tuple[Line, ...] = ()  # that declared it
    speaker: str = ""
    has_unread_figures: bool = False  # in a remark, which may have corrected it
    other_places: tuple[Place, ...] = ()  # named in its time, so that they may correct its hex

    @property
    def target(self) -> Naming:
        return self.sites.target

    @property
    def has_odds(self) -> bool:
        return self.readings[0].odds is not None

    @property
    def announced(self) -> Claim | None:
        """The plainest claim, and of those the last, unless there are only mentions."""
        plainest = max(reversed(self.claims), key=lambda claim: claim.plainness, default=None)
        return plainest if plainest and plainest.plainness > Plainness.MENTION else None

    @property
    def states_its_result(self) -> bool:
        return any(claim.plainness is Plainness.BARE for claim in self.claims)

    @property
    def is_resolved(self) -> bool:
        return bool(self.rolls and self.roll_is_sure) or self.shares_its_rolls or self.states_its_result

    def mentioning(self, places: Sequence[Place]) -> "Declaration":
        return replace(self, other_places=tuple(dict.fromkeys((*self.other_places, *places)))) if places else self

    def remarked_on(self, line: Line) -> "Declaration":
        has_figures = not line.claims and any(map(str.isdigit, line.text))
        return replace(self, has_unread_figures=True) if has_figures else self

    def corrected(self, line: Line, sites: Sites | None = None) -> "Declaration":
        """With what a later line adds or corrects before the roll."""
        changed = fewest(_combined(old, new) for new in line.readings for old in self.readings)
        # A line that is only a remark on other odds corrects nothing, and a correction may drop the support.
        corrections, before = (*changed, *self._variants(line)), self.readings if self.has_odds else ()
        readings = fewest((*corrections, *before) if line.ends_with_its_terms else (*before, *corrections))
        later = sites or self.sites
        target = max(self.target, later.target, key=lambda naming: (naming.certainty, bool(naming.places)))
        merged = Sites(
            target, later.origins or self.sites.origins, later.attacker or self.sites.attacker, self.sites.attackers
        )
        claims, lines = (*self.claims, *line.claims), (*self.lines, line)
        return replace(self, readings=readings, sites=merged, claims=claims, lines=lines)

    def with_afterthought(self, line: Line) -> "Declaration":
        """After the roll, a line can only give other readings of the odds and modifier, or tell the result."""
        line = line._replace(readings=tuple(terms._replace(support=0) for terms in line.readings))
        own_odds = {terms.odds for terms in self.readings}
        is_about_this = not (line.has_odds and self.has_odds) or line.readings[0].odds in own_odds
        claims = line.claims if is_about_this else ()
        if not line.states_terms:
            return replace(self.remarked_on(line), claims=(*self.claims, *claims))
        changed = [_combined(old, new) for new in line.readings for old in self.readings]
        readings = (*self.readings, *changed, *self._variants(line)) if self.has_odds else (*changed, *self.readings)
        return replace(self, readings=fewest(readings), claims=(*self.claims, *claims))

    def _variants(self, line: Line) -> list[Terms]:
        """The line's own modifier as the whole of it, and its own odds with no support."""
        old = self.readings[0]
        if line.has_odds:
            return [new._replace(modifier=_first_stated(new.modifier, old.modifier)) for new in line.readings]
        return [old._replace(modifier=new.modifier) for new in line.readings if line.has_a_modifier]


def _combined(old: Terms, new: Terms) -> Terms:
    """New odds replace the old terms. A modifier alone is added to them."""
    if new.odds is None and None not in (old.modifier, new.modifier):
        modifier: int | None = (old.modifier or 0) + (new.modifier or 0)
    else:
        modifier = _first_stated(new.modifier, old.modifier)
    support = old.support if new.support == 0 or (new.support is None and old.support) else new.support
    defensive_support = new.defensive_support or old.defensive_support
    return Terms(new.odds or old.odds, modifier, support, defensive_support, old.is_plain or new.is_plain)


def _first_stated(one: int | None, other: int | None) -> int | None:
    return other if one is None else one
