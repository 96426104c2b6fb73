"""One random change to a unit, at a random step of a legal turn."""

from random import Random
from typing import NamedTuple

from tests.generator.counters import MIX
from tests.generator.field import label, within
from tests.generator.log import BOX

KINDS = ("move", "flip", "delete", "add", "swap")
NOTHING = ("move", [], BOX)  # a step that changes no piece


class Counter(NamedTuple):
    where: str
    face: str  # the one that shows, with the unit's number
    back: str

    @property
    def spot(self):
        return None if self.where == BOX else (int(self.where[:2]), int(self.where[2:]))

    @property
    def side(self):
        return "Allied" if self.face.startswith("Su") else "Axis"


class Change(NamedTuple):
    kind: str
    step: int  # how many calls come before it
    name: str
    made: list  # its own calls
    later: list  # the rest of the turn


def position(calls):
    """The units on the map or in the box after these calls, by name."""
    counters = before = {}
    for verb, *words in calls:
        if verb == "undo":
            counters = before
            continue
        before, counters = counters, dict(counters)
        if verb == "put":
            counters[words[1]] = Counter(*words)
        elif verb == "redraw":
            counters[words[0]] = Counter(*words[1:])
        elif verb == "move":
            counters |= {name: counters[name]._replace(where=words[1]) for name in words[0] if name in counters}
        elif verb == "flip" and (counter := counters[words[0]]).back:
            counters[words[0]] = counter._replace(face=counter.back, back=counter.face)
        elif verb in ("remove", "eliminate"):
            counters.pop(words[0], None)
    return counters


def random_change(turn, seed):
    """The kinds take it in turns. Each phase is as likely as another, or the short ones would seldom be tried."""
    random, log, kind = Random(f"change {seed}"), turn.board.log, KINDS[seed % len(KINDS)]
    phase = random.choice(log.phases())
    step = random.choice([at for at in range(phase.first, phase.last + 1) if ("undo",) not in log.calls[at : at + 1]])
    counters, later = position(log.calls[:step]), log.calls[step:]
    name = random.choice([name for name in counters if counters[name].back or kind != "flip"] or [*counters])
    counter, markers = counters[name], [f"on {name}"] * any(call[-1] == f"on {name}" for call in log.calls)
    near = label(random.choice(sorted(within(counter.spot, random.choice((1, 1, 2, 4, 8))) & within((15, 19), 14))))
    front, cadre, _ = random.choice(MIX[counter.side])
    new = (f"{front} 99", cadre and f"{cadre} 99")
    if kind == "move":
        made = [("move", [name, *markers], BOX if random.random() < 0.1 else near)]
    elif kind == "flip":
        made = [("flip", name)]
    elif kind == "delete":
        made = [*(("remove", marker) for marker in markers), (random.choice(("remove", "eliminate")), name)]
        later = _without({name, *markers}, later)
    elif kind == "add":
        name, made = new[0], [NOTHING, ("put", near, *new)]  # a piece put down before any step is set-up
    else:
        made = [("redraw", name, counter.where, *new)]
    return Change(kind, step, name, made, later)


def _without(names, calls):
    """The calls keep their places, so that the phases begin where they did."""

    def strike(verb, *words):
        if verb == "move":
            return verb, [name for name in words[0] if name not in names], words[1]
        return NOTHING if verb in ("flip", "remove", "eliminate") and words[0] in names else (verb, *words)

    return [strike(*call) for call in calls]
