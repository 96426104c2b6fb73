"""The codes of a game's combat results, as they stand in its table and as players type them."""

import re

from vassal_umpire.plugins.hexgame.gamefile.schema import Combat, Effect, Role

NOTHING = "-"  # one half of a two-part result


class ResultCodes:
    def __init__(self, rules: Combat) -> None:
        self._rules = rules
        self._other_names = {name.upper(): code for name, code in rules.no_effect.items()}
        code = _any_of(*rules.results)
        self._code = re.compile(code)
        half = f"(?:{code})+"
        cell = f"(?:{half}|-) ?/ ?(?:{half}|-)|{half}" if rules.two_part else code
        marks = f"[{re.escape(rules.marks)}]{{0,2}}" if rules.marks else ""
        self.pattern = f"(?:{cell}|{_any_of(*rules.no_effect)}){marks}"
        self._whole = re.compile(self.pattern, re.IGNORECASE)

    @property
    def standard(self) -> list[str]:
        return [code for code, effect in self._rules.results.items() if not effect.variant]

    def tidy(self, text: str) -> str | None:
        """A result in its one spelling. None if it is no result."""
        if not self._whole.fullmatch(text):
            return None
        plain = self.unmarked(text).upper()
        return self._other_names.get(plain, plain.replace(" ", "")) + text[len(plain) :]

    def unmarked(self, result: str) -> str:
        return result.rstrip(self._rules.marks)

    def effects(self, result: str) -> list[tuple[Role | None, Effect]]:
        """Each with the side that it falls on. One half of a two-part result, alone, is the defender's."""
        results = self._rules.results
        if not self._rules.two_part:
            effect = results[self.unmarked(result)]
            return [(effect.side, effect)]
        attackers, _, defenders = result.rpartition("/")
        halves: dict[Role, str] = {"attacker": attackers, "defender": defenders}
        return [(role, results[code]) for role, half in halves.items() for code in self._code.findall(half)]

    def agrees(self, result: str, typed: str) -> bool:
        """Players often type only the half that matters to them."""
        result, typed = self.unmarked(result), self.unmarked(typed)
        if typed in (result, *result.split("/")):
            return True
        on_the_defender = (effect for role, effect in self.effects(result) if role == "defender")
        return typed == NOTHING and all(effect == Effect(advance=effect.advance) for effect in on_the_defender)


def _any_of(*words: str) -> str:
    """The longest first, so that L1 is not read as L. With no words it matches nothing."""
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
