"""What the commands need to know of a game's file when there is no case."""

from vassal_umpire.core.plugins import Registry
from vassal_umpire.plugins.hexgame.gamefile.loading import GameFile
from vassal_umpire.plugins.hexgame.plugin import ENGINE


def game_file(registry: Registry, name: str) -> GameFile | None:
    """None for a game that does not run on this engine."""
    game = registry.game(name)
    provider = registry.plugins.get(registry.games[game] or "")
    if provider is None or provider.about.engine != ENGINE:
        return None
    file: GameFile = provider.code.game_file(game.name)  # type: ignore[attr-defined]
    return file
