"""Switching plugins and editions, and writing the choice to the settings."""

from pathlib import Path

from vassal_umpire.adapters.inputs import Request
from vassal_umpire.adapters.settings_file import NAME, update_settings
from vassal_umpire.core.plugins import Game, Plugin, Registry
from vassal_umpire.core.settings import Settings


class Choices:
    """The rules that a request asks for in a game. Each change gives a new request."""

    def __init__(self, request: Request, registry: Registry, game: Game | None) -> None:
        self._request = request
        self._registry = registry
        self._settings = request.settings()
        self.game = registry.game(request.game) if request.game else game
        self.plugins = {about.name: about for about in registry.available(self.game)} if self.game else {}
        without = self.game.without if self.game else ()
        self._defaults = {name for name, about in self.plugins.items() if about.default and name not in without}
        enable, disable = set(self._settings["enable"]), set(self._settings["disable"])
        self.in_play = (self._defaults | enable & self.plugins.keys()) - disable

    @property
    def editions(self) -> list[Game]:
        """The games that read the same counters as this one; all of them if none is chosen yet."""
        games = self._registry.games
        family = games[self.game] if self.game else None
        return [game for game in games if family in (None, games[game])]

    def with_edition(self, game: Game) -> Request:
        return self._request._replace(game=game.name)

    def toggled(self, name: str) -> Request:
        """A plugin brings in those that it needs, and puts out those that it excludes or that needed it."""
        wanted = self.in_play - {name} if name in self.in_play else self.in_play | self._with_needs(name)
        for added in wanted - self.in_play:
            wanted -= {other for other in self.in_play if _conflict(self.plugins[added], self.plugins[other])}
        while orphans := {each for each in wanted if set(self.plugins[each].needs) & self.plugins.keys() - wanted}:
            wanted -= orphans
        on, off = wanted - self.in_play, self.in_play - wanted
        enable = sorted(set(self._request.enable) - off | on)
        disable = sorted(set(self._request.disable) - on | off)
        return self._request._replace(enable=tuple(enable), disable=tuple(disable))

    @property
    def unwritten(self) -> bool:
        if not (self._request.game or self._request.enable or self._request.disable):
            return False
        stored = self._stored()
        game = self._registry.game(stored["game"]) if stored["game"] else None
        same_game = not self._request.game or game == self.game
        return not same_game or Choices(self.as_stored, self._registry, self.game).in_play != self.in_play

    @property
    def as_stored(self) -> Request:
        return self._request._replace(game=None, enable=(), disable=())

    def write(self) -> Path:
        """Write only what differs from the game's defaults, and leave alone the keys that already say it."""
        stored = self._stored()
        values: dict[str, object] = {"game": self.game.name} if self.game and self._request.game else {}
        for key, names in (("enable", self.in_play - self._defaults), ("disable", self._defaults - self.in_play)):
            # A name that this game does not offer, such as a plugin that fails to load, is not ours to drop.
            names |= set(stored[key]) - self.plugins.keys()
            if names != set(stored[key]):
                values[key] = sorted(names)
        path = settings_path(stored)
        update_settings(path, values)
        return path

    def _stored(self) -> Settings:
        return self.as_stored.settings()

    def _with_needs(self, name: str) -> set[str]:
        needed = {name}
        while more := {need for each in needed for need in self.plugins[each].needs if need in self.plugins} - needed:
            needed |= more
        return needed


def settings_path(settings: Settings) -> Path:
    return settings.path or settings.folder / NAME


def _conflict(one: Plugin, other: Plugin) -> bool:
    return one.name in other.conflicts or other.name in one.conflicts
