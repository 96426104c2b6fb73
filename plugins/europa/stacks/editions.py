"""The stacking rule of the edition in play, under the limits in the settings."""

from functools import cache
from typing import Any, NamedTuple

from vassal_umpire.api import Case
from vassal_umpire.core.errors import unknown
from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import fold
from vassal_umpire.plugins.europa import rulebook
from vassal_umpire.plugins.europa.stacks.slots import TAKES, Slot, SlotLimit
from vassal_umpire.plugins.hexgame.gamefile.schema import Role

KINDS = ("regular", "mountain", "arctic")
_SLOT_KEYS = ("takes", "units", "res", "or-division")
_MOST_SLOTS = 4
_MOST_ROOM = 50


class StackingRule(NamedTuple):
    entries: dict[str, Any]  # as in stacking.toml
    slots: dict[str, SlotLimit]  # empty where stacking is by points
    citation: str
    limits_attacks_by: Role

    @property
    def is_stated(self) -> bool:
        return "regular" in self.slots or "limits" in self.entries

    @property
    def tells_sizes_apart(self) -> bool:
        return not self.slots or any(slot.takes != "any" for limit in self.slots.values() for slot in limit.slots)


def stacking_rule(case: Case) -> StackingRule:
    editions, settings = rulebook.editions(), case.settings
    name = settings["stacking.edition"] or case.game
    if (borrowed := editions[name].stacking) is not None:
        name = borrowed
    entries = _shipped(name) if name else {}
    own = {kind: settings[f"stacking.{kind}"] for kind in KINDS if settings[f"stacking.{kind}"] is not None}
    entries = {key: value for key, value in entries.items() if not key.startswith(tuple(own))} | own
    is_published = name and not own
    citation = (
        f"{editions[name].title} stacking rule (Rule 8)" if is_published else "The stacking limit in the settings"
    )
    by_attacker = name and editions[name].attackers_hex_limits_the_attack
    return StackingRule(entries, _slot_limits(entries, settings), citation, "attacker" if by_attacker else "defender")


@cache
def _shipped(name: str) -> dict[str, Any]:
    own: dict[str, Any] = rulebook.data("stacking")[name]
    return _shipped(own["like"]) | own if "like" in own else own


def _slot_limits(entries: dict[str, Any], settings: Settings) -> dict[str, SlotLimit]:
    limits = {}
    for kind in KINDS:
        for key in {kind, f"{kind}-strict"} & entries.keys():
            slots = _slots(f"stacking.{key}", entries[key], settings)
            limits[key] = SlotLimit(kind.replace("arctic", "Arctic"), slots)
    if "reduced-without-army" in entries:
        limits["reduced"] = SlotLimit("reduced", limits["mountain"].slots)
    return limits


def _slots(key: str, stated: object, settings: Settings) -> list[Slot]:
    if not isinstance(stated, list):
        stated = [stated if isinstance(stated, dict) else {"units": stated}]
    are_slots = all(isinstance(entry, dict) and ("units" in entry) != ("res" in entry) for entry in stated)
    if not are_slots or len(stated) > _MOST_SLOTS:
        raise settings.error(key, 'must be a number, or up to four slots such as { takes = "any", units = 3 }')
    return [_slot(key, entry, settings) for entry in stated]


def _slot(key: str, entry: dict[str, object], settings: Settings) -> Slot:
    if strange := entry.keys() - set(_SLOT_KEYS):
        raise unknown(f"key in {key}", min(strange), _SLOT_KEYS, settings.source)
    takes = settings.choose(key, fold(str(entry.get("takes", "any"))), TAKES)
    room = settings.number(key, entry.get("units", entry.get("res")))
    if room > _MOST_ROOM:
        raise settings.error(key, f"may have room for {_MOST_ROOM} at most; disable stacking for no limit")
    return Slot(takes, room, "res" in entry, bool(entry.get("or-division")))
