"""The attacks and overruns that the chat declares. The pieces and the dice tell a declaration from a remark."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import pairwise

from vassal_umpire.api import Place
from vassal_umpire.plugins.hexgame.chat import batches
from vassal_umpire.plugins.hexgame.chat.aircraft import Aircraft
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.happenings import Listener, OtherDice
from vassal_umpire.plugins.hexgame.chat.lines import LineReader
from vassal_umpire.plugins.hexgame.chat.naming import Certainty, PlaceReader
from vassal_umpire.plugins.hexgame.chat.rolls import rolled_before, with_afterthoughts, with_its_roll
from vassal_umpire.plugins.hexgame.chat.rounds import Round, rounds_in
from vassal_umpire.plugins.hexgame.game import HexGame
from vassal_umpire.plugins.hexgame.turns.history import UnitHistory

_NEARLY_ALWAYS = 0.8
_WORDS_IN_A_BARE_CALL = 5  # such as '1512 from 1511, 2:1 -1'


def declarations(
    game: HexGame, history: UnitHistory, phase_starts: Collection[int], lowest_odds: float, dice: int
) -> list[Declaration]:
    """`lowest_odds` and `dice` are the combat table's."""
    listener = Listener(LineReader(game, lowest_odds), PlaceReader(game, history), history, dice)
    record = _Record(history)
    for each in rounds_in(listener.happenings(phase_starts), history.steps):
        record.add(each)
    return _with_their_speakers_sides(_with_rolls_made_first(record.found))


class _Record:
    def __init__(self, history: UnitHistory) -> None:
        self.found: list[Declaration] = []
        self._history = history
        self._aircraft = Aircraft(history)
        self._taken: set[Roll] = set()  # for certain
        self._fought: dict[Place, tuple[int, Round]] = {}  # the last roll against each hex, by its index in `found`
        self._last_round: Round | None = None

    def add(self, round: Round) -> None:
        self._give_up_a_roll_made_first(round)
        loose = [each for each in round.before if isinstance(each, Roll) and each not in self._taken]
        round.declarations = [each for each in round.declarations if not self._retells(each, round, bool(loose))]
        if round.declarations:
            for each in self._tied(round, loose):
                self._keep(each, round)
            self._last_round = round

    def _give_up_a_roll_made_first(self, round: Round) -> None:
        """A remark may happen to stand just before the roll of a player who rolls, and then declares."""
        last, first = self.found[-1] if self.found else None, round.declarations[0]
        if not (last and last.rolls and last.rolls[-1] in round.before and first.has_odds):
            return
        line = last.lines[0]
        is_a_bare_call = last.target.is_clear and len(line.text.split()) <= _WORDS_IN_A_BARE_CALL
        is_a_remark = not (is_a_bare_call or (line.is_about_a_fight and line.has_odds))
        is_plainer = first.lines[0].is_about_a_fight or first.announced
        needs_it = not round.has_a_roll_at_once or first.announced
        if is_a_remark and is_plainer and needs_it and not last.announced:
            self._taken.difference_update((*last.rolls, *last.spare_rolls))
            self.found[-1] = replace(last, rolls=(), spare_rolls=())

    def _tied(self, round: Round, loose: Sequence[Roll]) -> list[Declaration]:
        """The round's declarations with their rolls."""
        first, *others = (replace(each, until=round.end) for each in round.declarations)
        first = replace(first, other_dice=tuple(each.rolled for each in round.before if isinstance(each, OtherDice)))
        if others and not round.rolls and len(loose) == len(others) + 1:
            return batches.with_their_rolls([first, *others], round, loose)
        if loose and first.states_its_result:  # a result is known only after its roll
            first = rolled_before(first, loose)
            if not others:
                return [with_afterthoughts(first, round.after)]
        every = [first, *others]
        unrolled = [each for each in every if not each.rolls]
        waiting = batches.made([e for e in unrolled if not e.states_its_result] or unrolled[-1:], round, self._history)
        if len(waiting) == 1:
            tied = [with_its_roll(waiting[0], round, () if first.rolls else loose, self._aircraft)]
        else:
            tied = batches.with_their_rolls(waiting, round, round.rolls)
        by_original = dict(zip(waiting, tied, strict=True))
        return [by_original.get(each, each) for each in every]

    def _keep(self, declaration: Declaration, round: Round) -> None:
        place = declaration.target.hex
        is_a_combat = declaration.has_odds or declaration.target.certainty is Certainty.HEX_NUMBER
        if place and declaration.rolls and is_a_combat:
            self._drop_the_air_fight_over(place, declaration, round)
            self._fought[place] = (len(self.found), round)
        self.found.append(declaration)
        if declaration.roll_is_sure and not declaration.roll_before:
            self._taken.update((*declaration.rolls, *declaration.spare_rolls))

    def _drop_the_air_fight_over(self, place: Place, attack: Declaration, round: Round) -> None:
        index, earlier = self._fought.get(place, (0, None))
        is_untouched = earlier and earlier.phase == round.phase and place not in earlier.changed_places
        if is_untouched and self._aircraft.fought_first(self.found[index], attack):
            self.found[index] = replace(self.found[index], rolls=(), spare_rolls=())

    def _retells(self, declaration: Declaration, round: Round, has_a_loose_roll: bool) -> bool:
        """If it only tells of an attack that has been rolled for, that attack is given what it adds."""
        silent = round.before_its_result
        was_rolled_first = has_a_loose_roll or (silent and declaration.target.hex in silent.places)
        if was_rolled_first and declaration is round.declarations[0]:
            return False
        has_a_roll = bool(round.rolls) and not declaration.states_its_result
        is_last = declaration is round.declarations[-1]
        is_rolled_for = is_last and has_a_roll and (round.has_a_roll_at_once or declaration.lines[0].has_a_subject)
        if self._is_about_the_last(declaration, round) and not is_rolled_for:
            self._add_to_the_last(declaration, round if is_last else None)
            return True
        return not has_a_roll and self._add_as_a_recap(declaration, round)

    def _is_about_the_last(self, declaration: Declaration, round: Round) -> bool:
        if not (self._last_round and self._last_round.phase == round.phase and self.found[-1].rolls):
            return False
        if declaration.target.is_clear:
            return declaration.target.may_be(self.found[-1].target)
        return not (declaration.lines[0].has_a_subject and declaration.lines[0].is_about_a_fight)

    def _add_to_the_last(self, declaration: Declaration, round: Round | None) -> None:
        last = self.found[-1]
        following = [each.line for each in round.talk] if round and not round.rolls else []
        for line in (*declaration.lines, *following):
            last = last.with_afterthought(line)
        self.found[-1] = replace(last, until=round.end) if round else last

    def _add_as_a_recap(self, declaration: Declaration, round: Round) -> bool:
        """A recap may put the odds right. It may run several attacks together, so its results are not taken."""
        place = declaration.target.hex
        if place is None or place not in self._fought:
            return False
        index, earlier = self._fought[place]
        if earlier.phase != round.phase and place in round.changed_places:
            return False
        for line in declaration.lines:
            self.found[index] = self.found[index].with_afterthought(line._replace(claims=()))
        return True


def _with_rolls_made_first(found: Sequence[Declaration]) -> list[Declaration]:
    """A roll between two attacks is the second's, if that has no other and the first has one before it."""
    settled = list(found)
    for later, earlier in pairwise(reversed(range(len(settled)))):
        one, next_one = settled[earlier], settled[later]
        if one.roll_before and next_one.rolls == one.rolls and next_one.roll_is_sure:
            settled[earlier] = replace(one, rolls=(one.roll_before,), roll_before=None, may_be_talk=False)
    return [replace(e, spare_rolls=(*e.spare_rolls, e.roll_before)) if e.roll_before else e for e in settled]


def _with_their_speakers_sides(found: Sequence[Declaration]) -> list[Declaration]:
    """A player whose other attacks are all one side's declares for that side. One who plays both does not."""
    sides: dict[str, Counter[str]] = {}
    for each in found:
        if each.sites.attacker and each.rolls and each.has_odds:
            sides.setdefault(each.speaker, Counter())[each.sites.attacker] += 1
    usual = {}
    for speaker, tally in sides.items():
        ((side, times),) = tally.most_common(1)
        if times >= _NEARLY_ALWAYS * tally.total():
            usual[speaker] = side
    settled = []
    for each in found:
        # With only one voice in the files, it may yet be one player who plays both.
        his_side = usual.get(each.speaker) if len(sides) > 1 or not each.sites.attacker else None
        settled.append(replace(each, sites=each.sites._replace(attacker=his_side)) if his_side else each)
    return settled
