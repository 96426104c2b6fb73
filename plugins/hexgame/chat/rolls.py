"""Which roll is a lone declaration's roll on the combat table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from vassal_umpire.plugins.hexgame.chat.aircraft import Aircraft
from vassal_umpire.plugins.hexgame.chat.claims import Plainness
from vassal_umpire.plugins.hexgame.chat.declaration import Declaration, Roll
from vassal_umpire.plugins.hexgame.chat.happenings import Happening, MapChange, NewFile, OtherDice, Talk
from vassal_umpire.plugins.hexgame.chat.lines import Line
from vassal_umpire.plugins.hexgame.chat.rounds import Round

MOST_ROLLS = 20
_CHANGES_BEFORE_A_ROLL = 4
_STEPS_BEFORE_A_ROLL = 30


class _Thrown(NamedTuple):
    roll: Roll
    introduction: Line | None  # the last line since the roll before


def with_its_roll(declaration: Declaration, round: Round, loose: Sequence[Roll], aircraft: Aircraft) -> Declaration:
    """`loose` came just before it, and are no other attack's."""
    at_once = _before_the_result(round.after, declaration, has_rolled=bool(loose))
    other_dice = (*declaration.other_dice, *(each.rolled for each in at_once if isinstance(each, OtherDice)))
    thrown = _thrown(at_once)
    thrown = [each for each in thrown if not each.roll.position] or thrown  # not of more dice than the table takes
    if aircraft.take_part(declaration):
        own = [each for each in thrown if each.roll.rolled.player == declaration.speaker]
        counting, spare = _among_air_rolls(own or thrown, aircraft)
    else:
        counting, spare = _first(thrown)
    declaration = replace(declaration, other_dice=other_dice)
    if counting:
        return _rolled_after(replace(declaration, rolls=counting, spare_rolls=spare), round.after, loose)
    if loose:
        # With nothing done after it, a result in passing may be the recap of an attack before that roll.
        may_be_a_recap = bool(declaration.claims) and not (declaration.states_its_result or round.changed_places)
        return with_afterthoughts(replace(rolled_before(declaration, loose), may_be_talk=may_be_a_recap), round.after)
    if round.before_its_result and declaration.target.hex in round.before_its_result.places:
        return with_afterthoughts(replace(declaration, rolls=(round.before_its_result.roll,)), round.after)
    if round.rolls and not declaration.states_its_result:
        declaration = replace(declaration, rolls=tuple(round.rolls[:1]), roll_is_sure=False)
    return with_afterthoughts(declaration, round.after)


def rolled_before(declaration: Declaration, loose: Sequence[Roll]) -> Declaration:
    """Of two rolls in a row the first counts. A longer run was for something else, but for its last."""
    own = loose if len(loose) <= 2 else loose[-1:]
    return replace(declaration, rolls=tuple(own[:1]), spare_rolls=tuple(own[1:]))


def with_afterthoughts(declaration: Declaration, following: Sequence[Happening]) -> Declaration:
    """What is said up to the next roll, other than a second one by accident."""
    map_has_changed = False
    for each in following:
        if isinstance(each, Roll) and (declaration.claims or each not in declaration.spare_rolls[:1]):
            break
        map_has_changed |= isinstance(each, MapChange)
        if isinstance(each, Talk):
            declaration = declaration.with_afterthought(each.line).mentioning(() if map_has_changed else each.mentions)
    return declaration


def _rolled_after(declaration: Declaration, after: Sequence[Happening], loose: Sequence[Roll]) -> Declaration:
    index = after.index(declaration.rolls[-1])
    between, following = after[:index], after[index + 1 :]
    for talk in (each for each in between if isinstance(each, Talk)):
        declaration = declaration.mentioning(talk.mentions)
        declaration = declaration.corrected(talk.line) if talk.line.has_odds else declaration.remarked_on(talk.line)
    # A result that is named before the roll is a wish.
    declaration = with_afterthoughts(
        replace(declaration, claims=(), roll_before=loose[-1] if loose else None), following
    )
    is_put_off = any(isinstance(each, MapChange) or _is_about_something_else(each) for each in between)
    is_borne_out = bool(declaration.announced) or any(isinstance(each, MapChange) for each in following)
    return replace(declaration, may_be_talk=is_put_off and not is_borne_out)


def _is_about_something_else(happening: Happening) -> bool:
    """A line that names a result or odds is still about the attack."""
    return isinstance(happening, Talk) and not (happening.line.claims or happening.line.has_odds)


def _before_the_result(after: Sequence[Happening], declaration: Declaration, has_rolled: bool) -> Sequence[Happening]:
    """Players finish the last result, or drag up the attackers, between a declaration and its roll."""
    changes = 0
    for index, each in enumerate(after):
        is_late = each.time > after[0].time + _STEPS_BEFORE_A_ROLL
        if not has_rolled and (is_late or (isinstance(each, Talk) and _has_a_new_file(after[:index]))):
            return after[:index]
        has_rolled |= isinstance(each, Roll)
        if isinstance(each, MapChange):
            changes += 1
            is_a_loss_there = each.origin in declaration.target.places and not each.is_move
            if has_rolled or is_a_loss_there or changes > _CHANGES_BEFORE_A_ROLL:
                return after[:index]
    return after


def _has_a_new_file(happenings: Sequence[Happening]) -> bool:
    return any(isinstance(each, NewFile) for each in happenings)


def _thrown(happenings: Sequence[Happening]) -> list[_Thrown]:
    """Up to the line that announces a result, unless that line also brings on the attack."""
    thrown: list[_Thrown] = []
    introduction = None
    for each in happenings:
        if isinstance(each, Roll):
            thrown.append(_Thrown(each, introduction))
            introduction = None
        elif isinstance(each, Talk):
            introduction = each.line
            if thrown and each.line.plainness > Plainness.MENTION and not each.line.is_about_a_fight:
                break
    return thrown[:MOST_ROLLS]


def _first(thrown: Sequence[_Thrown]) -> tuple[tuple[Roll, ...], tuple[Roll, ...]]:
    """The roll that counts, and the spare ones."""
    rolls = tuple(each.roll for each in thrown)
    return rolls[:1], rolls[1:]


def _among_air_rolls(thrown: Sequence[_Thrown], aircraft: Aircraft) -> tuple[tuple[Roll, ...], tuple[Roll, ...]]:
    """A roll that was announced for the aircraft, before it was seen, is not the attack's."""
    if not (thrown and thrown[0].introduction):
        return _first(thrown)
    own = [each for each in thrown if not _is_for_the_aircraft(each.introduction, aircraft)]
    introduced = [each for each in own if each.introduction]
    for_the_attack = [each for each in introduced if _brings_on_the_attack(each.introduction)]
    counting = for_the_attack[-1:] or introduced or own[:1] or thrown[:1]
    later = thrown[thrown.index(counting[-1]) + 1 :]
    return tuple(each.roll for each in counting), tuple(each.roll for each in later)


def _is_for_the_aircraft(introduction: Line | None, aircraft: Aircraft) -> bool:
    return introduction is not None and aircraft.are_named_in(introduction) and not introduction.has_odds


def _brings_on_the_attack(introduction: Line | None) -> bool:
    return introduction is not None and (introduction.is_about_a_fight or introduction.has_odds)
