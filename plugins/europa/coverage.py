"""The account of what could be read, and of the timeline that was assumed."""

from collections import Counter

from vassal_umpire.api import Case, Period
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.europa.game import europa


def account(case: Case) -> None:
    game, coverage = europa(case), case.coverage
    history = game.history
    first, last = history.everything(0), history.everything(len(history.steps))
    pieces = [*last.values(), *(p for id, p in first.items() if p.place and not (id in last and last[id].place))]
    on_map = [piece for piece in pieces if piece.place]
    units = [piece for piece in on_map if piece.profile.kind == "ground"]
    coverage.recognised = len(units)
    coverage.unrecognised = Counter(piece.name for piece in on_map if piece.profile.kind == "unrecognised")
    coverage.unknown_terrain = sorted({unit.hex.name for unit in units if game.terrain.of(unit.hex) is None})
    if not units:
        elsewhere = sum(piece.profile.kind == "ground" for piece in pieces)
        cause = (
            f"{count(elsewhere, 'unit')} stand off the hexes in play"
            if elsewhere
            else "umpire init shows what the counters say"
        )
        coverage.failures.append(
            f"No unit of {game.edition['title']} was recognised on the map, so nothing was checked; {cause}."
        )
    for what, lacking in (
        ("side", [unit for unit in units if unit.side is None]),
        ("size", [unit for unit in units if unit.profile.size is None and game.stacking.needs_sizes]),
        ("ratings", [unit for unit in units if unit.profile.movement is None and "movement" in case.plugins]),
    ):
        if lacking:
            coverage.could_not_check(
                f"The {what} of {count(len(lacking), 'unit')} could not be read: {listing(lacking, 3)}."
            )
    if case.settings["weather"] is None and history.steps and "movement" in case.plugins:
        coverage.notes.append("The weather is not stated. Moves are checked at their cost in clear weather.")
    for phase in game.phases:
        ends = (phase.step(phase.start + 1), phase.step(phase.end)) if phase.end > phase.start else (None, None)
        coverage.timeline.append(Period(phase.span.label, phase.span.source, *ends))
