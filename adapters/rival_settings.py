"""Choosing among the settings files that may be a game's. Nothing shows whose a file is, so a doubt stops the check."""

from collections.abc import Mapping
from pathlib import Path

from vassal_umpire.adapters.own_files import current_settings, is_alone
from vassal_umpire.adapters.rulings import accepted_here, read_rulings
from vassal_umpire.adapters.settings_file import read_settings
from vassal_umpire.core.errors import UmpireError
from vassal_umpire.core.fingerprint import RULES_IN_PLAY, RULINGS
from vassal_umpire.core.runner import Result
from vassal_umpire.core.words import listing


class Rivals:
    def __init__(self, outcomes: Mapping[Path, Result | UmpireError]) -> None:
        """What the files come to under each settings file, the likeliest to be the player's own first."""
        self._outcomes = outcomes
        self._results = {path: each for path, each in outcomes.items() if isinstance(each, Result)}
        self._current = current_settings(outcomes)

    def winner(self) -> Path:
        for path in self._results:
            if all(self._prevails(path, other) for other in self._outcomes):
                return path
        own, outcome = next(iter(self._outcomes.items()))
        if isinstance(outcome, UmpireError):
            raise outcome
        other = next(other for other in self._outcomes if not self._prevails(own, other))
        raise UmpireError(
            f"{own.resolve()} and {other.resolve()} may both be this game's settings, and {self._cause(own, other)}. "
            f"Nothing was checked, since one may be your opponent's. {_advice(own, other)}"
        )

    def keeper_of_rulings(self) -> Path:
        """Settings that agree give one verdict, but they may be two games', and a ruling belongs to one of them."""
        own = self.winner()
        for other in self._results:
            if other != own and not (own == self._current and (_within(own, other) or _within(other, own))):
                raise UmpireError(
                    f"{own.resolve()} and {other.resolve()} may both be this game's settings, so the ruling was not "
                    f"stored. {_advice(own, other)}"
                )
        return own

    def _prevails(self, own: Path, other: Path) -> bool:
        if other not in self._results:
            is_stray = self._outranks(own, other) or (is_alone(other) and not self._outranks(other, own))
            return is_stray and _say_the_same(own, other)
        mine, theirs = self._results[own], self._results[other]
        differing = _differing(mine, theirs)
        if not differing:
            return True
        only_mine, only_theirs = _rulings(mine) - _rulings(theirs), _rulings(theirs) - _rulings(mine)
        if self._outranks(own, other):
            tables_it_lacks = {name for name in mine.terms.keys() - theirs.terms.keys() if name.endswith(" table")}
            return not only_theirs and differing <= {RULINGS, *tables_it_lacks}
        # This may be the opponent's folder, so only the rulings that the player made in it speak for it.
        made_here = bool(only_mine) and {id for id, _ in only_mine} <= accepted_here(mine.case.settings)
        return differing == {RULINGS} and made_here and (own == self._current or not only_theirs)

    def _outranks(self, own: Path, other: Path) -> bool:
        """The player works in his game folder, or in one beneath it that holds what his opponent sent."""
        return own == self._current and not _within(own, other)

    def _cause(self, own: Path, other: Path) -> str:
        if other not in self._results:
            return f"the second cannot be used ({self._outcomes[other]})"
        mine, theirs = self._results[own], self._results[other]
        details = {
            RULES_IN_PLAY: _only({*mine.case.plugins}, {*theirs.case.plugins}),
            RULINGS: _only(_ruling_names(mine), _ruling_names(theirs)),
        }
        names = (f"{name} ({details[name]})" if name in details else name for name in sorted(_differing(mine, theirs)))
        return f"they differ in {listing(names)}"


def _advice(own: Path, other: Path) -> str:
    advice = f'Run the command again with your own for this game: --config "{own.resolve()}" or '
    advice += f'--config "{other.resolve()}"'
    for inner, outer in ((own, other), (other, own)):
        if _within(inner, outer) and not _within(outer, inner):
            advice += f". If they are two games of yours, move {_folder(inner)} out of {_folder(outer)}"
    return advice


def _folder(settings: Path) -> Path:
    return settings.parent.resolve()


def _within(inner: Path, outer: Path) -> bool:
    return _folder(inner).is_relative_to(_folder(outer))


def _say_the_same(one: Path, other: Path) -> bool:
    try:
        return read_settings(one).values == read_settings(other).values
    except UmpireError:
        return False


def _differing(one: Result, other: Result) -> set[str]:
    return {name for name, _ in one.terms.items() ^ other.terms.items()}


def _rulings(result: Result) -> set[tuple[str, bool]]:
    return {(id, bool(ruling.reason)) for id, ruling in read_rulings(result.case.settings).by_id.items()}


def _ruling_names(result: Result) -> set[str]:
    return {id if has_reason else f"{id} with no reason" for id, has_reason in _rulings(result)}


def _only(first: set[str], second: set[str]) -> str:
    sides = {"first": first - second, "second": second - first}
    return "; ".join(f"only the {which} has {listing(sorted(names))}" for which, names in sides.items() if names)
