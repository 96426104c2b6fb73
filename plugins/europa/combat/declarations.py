"""The attacks and overruns that the chat declares, each with the rolls that belong to it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from vassal_umpire.api import Case, PhaseChanged, Place, Rolled, Said
from vassal_umpire.plugins.europa.combat.chat import Line, read_line
from vassal_umpire.plugins.europa.counters import notation
from vassal_umpire.plugins.europa.counters.units import Unit
from vassal_umpire.plugins.europa.turns.history import History

Roll = tuple[int, Rolled]  # with its time
_HEX = re.compile(r"[^\W_]+(?:[:.-][^\W_]+)*")
_NUMBER = re.compile(r"(?<![\d-])(\d+)(?:st|nd|rd|th)?\b(?!-)")


@dataclass(eq=False)
class Declaration:
    time: int
    line: Line
    target: Place | None
    origins: tuple[Place, ...]
    rolls: list[Roll] = field(default_factory=list)  # any of them may be its roll
    spare_rolls: list[Roll] = field(default_factory=list)  # made in its time, but not the one that counts
    other_dice: list[Rolled] = field(default_factory=list)  # percentile dice and the like
    sure: bool = True  # of its hex and its roll

    @property
    def overrun(self) -> bool:
        return self.line.overrun

    @property
    def resolved(self) -> bool:
        return bool((self.rolls and self.sure) or self.line.result)

    def take(self, later: Line) -> None:
        """Fill in what a later line adds, or corrects before the roll."""
        parts = {
            "odds": later.odds,
            "modifier": later.modifier,
            "result": later.result,
            "support": later.support or None,
        }
        self.line = self.line._replace(**{name: value for name, value in parts.items() if value is not None})  # type: ignore[arg-type]


Item = Declaration | Roll | str  # or 'hop', or 'break' for a new phase


def declarations(case: Case, history: History) -> list[Declaration]:
    items = list(_items(case, history))
    found: list[Declaration] = []
    firm: set[Roll] = set()
    index = 0
    while index < len(items):
        if not isinstance(items[index], Declaration):
            index += 1
            continue
        before = items[index - 1] if index else None
        batch, after, index = _batch(items, index)
        _tie(batch, before if isinstance(before, tuple) and before not in firm else None, after, firm)
        for each in batch:
            if found and not each.rolls and each.target in (None, found[-1].target) and found[-1].rolls:
                found[-1].take(each.line)  # the result, or the same attack told again after its roll
            else:
                found.append(each)
    # Players who roll first: a roll between two attacks is the second's, if that has no other and the first has one.
    for later, earlier in pairwise(reversed(found)):
        if len(earlier.rolls) == 2 and later.rolls == earlier.rolls[1:] and later.sure:
            earlier.rolls.pop()
    return found


def _items(case: Case, history: History) -> Iterator[Item]:
    reader = _PlaceReader(case, history)
    hop_times = {hop.time for hop in history.hops}
    for time, step in enumerate(history.steps, 1):
        for event in step.events:
            if isinstance(event, Rolled):
                yield time, event
            elif isinstance(event, PhaseChanged):
                yield "break"
            elif isinstance(event, Said) and event.speaker is not None:
                yield from filter(None, (reader.declaration(part, time) for part in re.split(r"[;\n]", event.text)))
        if time in hop_times:
            yield "hop"


def _batch(items: list[Item], index: int) -> tuple[list[Declaration], list[Item], int]:
    """Declarations made one after another, and all that follows them up to the next."""
    batch: list[Declaration] = []
    while index < len(items) and isinstance(item := items[index], Declaration):
        if batch and item.target in (None, batch[-1].target) and not batch[-1].line.result:
            batch[-1].take(item.line)
            batch[-1].origins = item.origins or batch[-1].origins
        else:
            batch.append(item)
        index += 1
    after = []
    while index < len(items) and not isinstance(items[index], Declaration) and items[index] != "break":
        after.append(items[index])
        index += 1
    return batch, after, index


def _tie(batch: list[Declaration], before: Roll | None, after: list[Item], firm: set[Roll]) -> None:
    thrown = [item for item in after if isinstance(item, tuple)]
    rolls = [roll for roll in thrown if roll[1].sides == 6]
    if before and before[1].sides != 6:
        batch[0].other_dice.append(before[1])
        before = None
    if before and batch[0].line.result:  # a result is known only after its roll
        batch[0].rolls.append(before)
        firm.add(before)
    waiting = [each for each in batch if not each.line.result]
    if len(waiting) == 1:
        (only,) = waiting
        at_once = after[: after.index("hop")] if "hop" in after else after
        prompt = [roll for roll in rolls if roll in at_once]
        only.other_dice += [roll[1] for roll in thrown if roll[1].sides != 6 and roll in at_once]
        only.rolls = [*([before] if before and before not in firm else []), *prompt[:1]]
        only.spare_rolls = prompt[1:]
        if not only.rolls:
            only.rolls, only.sure = rolls[:1], only.sure and not rolls
        elif only.rolls == prompt[:1] or not prompt:
            firm.update([*only.rolls, *prompt[1:2]] if prompt else only.rolls)
        return
    for position, each in enumerate(waiting):
        in_order = len(rolls) == len(waiting)
        each.rolls = [rolls[position]] if in_order else rolls[:20]
        each.spare_rolls = [roll for roll in rolls[:20] if roll not in each.rolls]
        each.sure &= in_order or not rolls
    firm.update(rolls if waiting else ())


class _PlaceReader:
    def __init__(self, case: Case, history: History) -> None:
        self._case = case
        self._history = history

    def declaration(self, text: str, time: int) -> Declaration | None:
        line = read_line(text)
        if line is None or not (line.fight or line.odds or line.result):
            return None
        targets, origins = self._places(line.targets, time), self._places(line.origins, time)
        if not targets:
            return Declaration(time, line, None, (), sure=False) if line.odds or line.result else None
        # An attacker that cannot be placed may be anywhere, so then the others do not limit the attack either.
        if not all(
            self._places([phrase], time) for each in line.origins for phrase in _listed(each) if _NUMBER.search(phrase)
        ):
            origins = []
        near = tuple(place for place in origins if place is not targets[0])
        return Declaration(time, line, targets[0], near, sure=len(targets) == 1)

    def _places(self, phrases: Iterable[str], time: int) -> list[Place]:
        places: list[Place] = []
        for phrase in (part for each in phrases for part in _listed(each)):
            clue = notation.read(phrase)
            is_unit = bool(clue.types or clue.ratings)
            words = [
                word
                for word in _HEX.findall(phrase)
                if len(word) >= 3 + is_unit or (not word.isdigit() and not is_unit)
            ]
            hexes = [place for word in words if re.search(r"\d", word) for place in self._hex(word, time)]
            places += hexes or (self._unit(phrase, clue, time) if is_unit else [])
        return list(dict.fromkeys(places))

    def _hex(self, word: str, time: int) -> list[Place]:
        found = list(self._case.gazetteer.find(word))
        if len(found) > 1:  # on several sheets
            found = [place for place in found if self._history.at(place, time)]
        return found if len(found) == 1 else []

    def _unit(self, phrase: str, clue: notation.Clue, time: int) -> list[Place]:
        numbers = _NUMBER.findall(phrase)
        units = (self._history.unit(id, time) for id in self._by_number.get(numbers[-1], ())) if numbers else ()
        places = {unit.place for unit in units if unit and unit.place and _answers_to(unit, clue)}
        return list(places) if len(places) == 1 else []

    @cached_property
    def _by_number(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for unit in {**self._history.everything(0), **self._history.everything(len(self._history.steps))}.values():
            for number in _NUMBER.findall(unit.name):
                index.setdefault(number, []).append(unit.id)
        return index


def _listed(phrase: str) -> list[str]:
    return re.split(r",|&|\+|\band\b|\bat\b|\bis\b|[()]", phrase)


def _answers_to(unit: Unit, clue: notation.Clue) -> bool:
    profile = unit.profile
    return (
        clue.types <= profile.types
        and clue.size in (None, profile.size)
        and clue.nation in (None, profile.nation)
        and clue.ratings in (None, (profile.attack, profile.defence, profile.movement))
    )
