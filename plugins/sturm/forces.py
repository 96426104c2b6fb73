"""Steps, one version of a designation at a time, and blocks that may not be rebuilt."""

import re
from collections.abc import Iterator, Sequence

from vassal_umpire.api import Case, Fact, Finding, Piece, Severity, Step
from vassal_umpire.core.words import count, listing
from vassal_umpire.plugins.sturm import charts
from vassal_umpire.plugins.sturm.blocks import Block
from vassal_umpire.plugins.sturm.history import History, Scene
from vassal_umpire.plugins.sturm.vocabulary import words

_PAID = Fact("players", "whether the step was produced, or a slip put right", "accept the finding if so")
_ONE_UNIT = Fact("players", "whether these are versions of one unit", "give them designations in sturm.blocks")
_WITHDRAWN = Fact("players", "whether it was eliminated or only withdrawn", "accept the finding if withdrawn")


def check(case: Case) -> Iterator[Finding]:
    history = case.shared(History)
    reported = set()
    for scene in history.scenes:
        # An upgrade has both versions out for a moment, so only the end of a phase counts.
        if scene.phase.steps or scene is history.scenes[-1]:
            shown = [(p, block) for p in scene.closing.values() if p.face and (block := history.read(p.face))]
            for found in (*_steps(case, scene, shown), *_versions(case, scene, shown)):
                if (key := (found.rule, frozenset(found.pieces))) not in reported:
                    reported.add(key)
                    yield found
    yield from _rebuilt(case, history)


def _whereabouts(case: Case, piece: Piece | None) -> str:
    """map, pool, dead, box, or gone."""
    if piece is None:
        return "gone"
    if re.search(r"\bpools?\b", words(f"{piece.spot.map} {piece.spot.zone}")) and case.roles.of(piece.spot) == "box":
        return "pool"
    return {"play": "map"}.get(role := case.roles.of(piece.spot), role)


def _finding(
    rule: str, message: str, blocks: Sequence[tuple[Piece, Block]], scene: Scene, section: str, *missing: Fact
) -> Finding:
    ids, names = tuple(piece.id for piece, _ in blocks), tuple(block.name for _, block in blocks)
    touched: list[tuple[Step | None, Piece]] = [(None, blocks[0][0])]
    touched += [(s, e.after) for s in scene.phase.steps for e in s.changes if e.after and e.after.id in ids]
    step, piece = touched[-1]
    severity: Severity = "doubtful" if missing else "illegal"
    return Finding(rule, severity, message, piece.place, step, names, ids, charts.cite(section), missing=missing)


def _steps(case: Case, scene: Scene, shown: Sequence[tuple[Piece, Block]]) -> Iterator[Finding]:
    read = case.shared(History).read
    for piece, block in shown:
        if block.steps is None or block.type == "decoy" or _whereabouts(case, piece) != "map":
            continue
        most = min(block.full_strength or charts.MOST_STEPS, charts.MOST_STEPS)
        earlier = scene.opening.get(piece.id)
        was = read(earlier.face) if earlier and earlier.face and _whereabouts(case, earlier) == "map" else None
        kind = scene.phase.turn.kind
        if block.steps > most:
            message = f"{block.name} has {count(block.steps, 'step')}, but it can have {most} at most."
            yield _finding("step-limit", message, [(piece, block)], scene, "3.3")
        elif block.steps == 0:
            message = f"{block.name} has no steps left, but is still on the map."
            yield _finding("step-limit", message, [(piece, block)], scene, "3.3")
        elif was and was.steps and was.steps < block.steps and kind in ("movement", "combat", "exploitation"):
            message = f"{block.name} went from {was.steps} to {block.steps} steps during {kind}."
            yield _finding("step-gain", message, [(piece, block)], scene, "3.3", _PAID)


def _versions(case: Case, scene: Scene, shown: Sequence[tuple[Piece, Block]]) -> Iterator[Finding]:
    versions: dict[tuple[str, str], list[tuple[Piece, Block]]] = {}
    for piece, block in shown:
        if (
            block.nation
            and block.designation
            and block.type != "decoy"
            and _whereabouts(case, piece) in ("map", "pool")
        ):
            versions.setdefault((block.nation, block.designation), []).append((piece, block))
    for (nation, designation), alike in versions.items():
        if len(alike) > 1:
            where = listing(f"{block.name} in {piece.spot.label}" for piece, block in alike)
            message = f"{nation} has {len(alike)} blocks designated {designation} in play: {where}."
            # A first infantry army and a first tank army may both be labelled 1.
            doubts = [_ONE_UNIT] if len({block.type for _, block in alike}) == len(alike) else []
            found = _finding("two-versions", message, alike, scene, "3.6", *doubts)
            yield found._replace(explains=tuple(("unit-duplicated", piece.place) for piece, _ in alike))


def _rebuilt(case: Case, history: History) -> Iterator[Finding]:
    """A block that is taken off and put back within one phase is a change of mind."""
    lost: dict[str, bool] = {}  # by id, whether it was surely eliminated
    deleted: set[str] = set()  # the names of blocks that left the table
    for scene in history.scenes:
        for id in {**scene.opening, **scene.closing} if scene.phase.turn.kind != "setup" else ():
            old, new = scene.opening.get(id), scene.closing.get(id)
            if old is new or (new and new.concealed == "invisible") or (old and old.concealed == "invisible"):
                continue
            was, now = _whereabouts(case, old), _whereabouts(case, new)
            face = new.face if new else old.face if old else None
            block = history.read(face) if face else None
            if was == "dead" or (was == "map" and now in ("dead", "pool")):
                lost[id] = "dead" in (was, now)
            if block is None or block.rebuildable is not False:
                continue
            if now == "gone" and was in ("map", "dead"):
                deleted.add(block.name)
            elif new and now in ("map", "pool") and was != now:
                again = old is None and block.designation is not None and block.name in deleted
                if id in lost or again:
                    where = "on the map" if now == "map" else "in the force pool"
                    message = f"{block.name} has a black cost and may not be rebuilt, but it is back {where}."
                    doubts = [] if lost.pop(id, False) else [_WITHDRAWN]
                    yield _finding("rebuilt-unit", message, [(new, block)], scene, "3.4", *doubts)
