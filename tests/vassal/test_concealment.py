import pytest

from tests.madeup import games as g
from tests.madeup.games import MAP, Counter
from vassal_umpire.core.events import Changed

HERE = (MAP, 40, 40)
SEATS = [g.seat("pw-secret-1", "Axis"), g.seat("pw-secret-2", "Allied")]
POSITION = [
    *SEATS,
    Counter(1, "Plain", (g.mask(), g.invisible())).add(),
    Counter(2, "Ghost", (g.invisible("pw-secret-1"),)).add(),
    Counter(3, "Masked", (g.mask("pw-secret-2"), g.marker(Size="XX"))).add(),
    g.stack(9, HERE, 1, 2, 3),
]


def test_concealed_pieces_have_no_face(read):
    plain, ghost, masked = read(POSITION).end.pieces.values()
    assert (plain.name, plain.concealed) == ("Plain", None)
    assert (ghost.face, ghost.concealed, ghost.spot.map, ghost.under) == (None, "invisible", None, None)
    assert (masked.face, masked.concealed, masked.owner, masked.spot.location) == (None, "masked", "Allied", "0101")
    assert masked.under == "1"


@pytest.mark.parametrize(
    ("side", "names"), [(None, ["Plain", None]), ("axis", ["Plain", "Ghost", None]), ("Allied", ["Plain", "Masked"])]
)
def test_as_shows_only_that_sides_pieces(tmp_path, module, umpire, side, names):
    save = g.write_game(tmp_path / "game.vsav", POSITION)
    pieces = umpire("pieces", save, "--format", "json", *(["--as", side] if side else [])).json["pieces"]
    assert [piece["name"] for piece in pieces] == names


@pytest.mark.parametrize("side", ["Axes", "pw-secret-1"])
def test_as_takes_a_side_and_no_password(tmp_path, module, umpire, side):
    run = umpire("pieces", g.write_game(tmp_path / "game.vsav", POSITION), "--as", side)
    assert (run.code, run.out) == (2, "")
    assert "unknown side" in run.err


def test_a_mask_may_belong_to_a_side_or_to_someone_unseated(read):
    position = [Counter(n, "Unit", (g.mask(by),)).add(HERE) for n, by in enumerate(["Axis", "pw-secret-9"])]
    own, strangers = read(position, viewer="Axis").end.pieces.values()
    assert (own.name, strangers.face, strangers.owner) == ("Unit", None, None)


def test_ones_own_mask_does_not_lift_anothers(read):
    unit = Counter(1, "Unit", (g.mask("pw-secret-1"), g.mask("pw-secret-2")))
    assert read([*SEATS, unit.add(HERE)], viewer="Axis").end.pieces["1"].face is None


def test_unmasking_is_a_change(read):
    unit = Counter(1, "Unit", (g.mask("pw-secret-1"),))
    (step,) = read([unit.add(HERE)], [unit.become(unit._replace(traits=(g.mask(),)), HERE)]).steps
    (event,) = step.events
    assert (type(event), event.before.face, event.after.name) == (Changed, None, "Unit")


@pytest.mark.parametrize("face_down", [False, True])
def test_decks(read, face_down):
    position = [*(Counter(n, f"Card {n}").add() for n in (1, 2)), g.deck(9, HERE, 1, face_down=face_down)]
    record = read(position, [g.move(2, HERE), g.move(1, (MAP, 96, 72))], viewer="Axis")
    drawn, dropped = record.end.pieces["1"], record.end.pieces["2"]
    assert (record.start.pieces["1"].face is None) == face_down
    assert (drawn.name, drawn.in_deck) == ("Card 1", False)
    assert (dropped.in_deck, dropped.concealed) == (True, "face down" if face_down else None)
