"""Settings that release 0.1.0 wrote."""

from vassal_umpire.core.settings import Settings
from vassal_umpire.core.words import fold

_ONLY_IN_EUROPA = ("stacking.edition", "stacking.mountain", "stacking.arctic", "res")
_IN_ANY_GAME = {"stacking", "pbem"}


def from_custom(settings: Settings) -> tuple[Settings, str] | None:
    """There, the game `custom` was Europa with its rules switched off, and could use any of them."""
    if fold(settings["game"] or "") != "custom":
        return None
    has_slots = isinstance(settings["stacking.regular"], list | dict)
    uses_europa = has_slots or any(settings[key] for key in _ONLY_IN_EUROPA)
    if not (uses_europa or set(settings["enable"]) - _IN_ANY_GAME):
        return None
    note = 'These settings use Europa\'s rules, so the game is "custom-europa". Write that in place of "custom".'
    return settings.with_value("game", "custom-europa"), note
