"""The three ways in which a result may not have been carried out. Each message is one clause of a sentence."""

from vassal_umpire.core.verdict import Verdict
from vassal_umpire.plugins.hexgame import facts
from vassal_umpire.plugins.hexgame.combat.fates import Due

RULE = "combat-result"
_STILL_TO_COME = facts.players("whether the phase was over")
_READ_OTHERWISE = facts.players("whether the players read the result this way")


def breach(text: str, is_sure: bool = True) -> Verdict:
    return Verdict(RULE, text) if is_sure else doubt(text)


def doubt(text: str) -> Verdict:
    return Verdict(RULE, text, missing=(_READ_OTHERWISE,))


def undone(text: str, due: Due) -> Verdict:
    """It is only owed until its owner has had his chance."""
    if due is Due.PERHAPS:
        return Verdict(RULE, text, missing=(_STILL_TO_COME,))
    return Verdict(RULE, text, owed=due is Due.NOT_YET)
