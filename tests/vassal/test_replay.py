import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.madeup import games as g
from tests.madeup.games import MAP, Counter
from tests.madeup.modules import board, game_map, tracker, xml
from vassal_umpire.core.events import Entered, Left, Moved, PhaseChanged, Said, Undone, advance

A, B, C = (MAP, 40, 40), (MAP, 40, 104), (MAP, 40, 168)
UNITS = [Counter(n, f"Unit {n}", (g.dynamic("P", "a"), g.dynamic("Q", "a"))) for n in (1, 2, 3)]
STACKED = [*(unit.add(("Box", 5, 5)) for unit in UNITS), g.stack(8, A, 1, 2), g.stack(9, B, 3)]


def places(position):
    return {id: (piece.spot.location, piece.under) for id, piece in position.pieces.items()}


def test_a_piece_is_where_its_stack_is(read):
    assert places(read(STACKED).end) == {"1": ("0101", None), "2": ("0101", "1"), "3": ("0102", None)}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ([g.move(8, C)], {"1": ("0103", None), "2": ("0103", "1")}),
        ([g.move(1, C)], {"1": ("0103", None), "2": ("0101", None)}),
        ([g.move(3, A, under=1)], {"3": ("0101", "1"), "2": ("0101", "3")}),
        ([g.move(3, A)], {"3": ("0101", None), "1": ("0101", "3")}),
        ([g.move(3, A), g.move(8, C)], {"3": ("0103", None)}),
        ([g.move(3, C, under=1)], {"3": ("0103", None), "2": ("0101", "1")}),
        ([g.move(8, B)], {"1": ("0102", "3"), "2": ("0102", "1")}),
        ([g.move(2, ("null", 0, 0))], {"2": ("0101", "1")}),
        ([g.move(3, ("Map0", 40, 168))], {"3": ("0103", None)}),
        ([g.move(3, A, under=1), f"D/8/{MAP};40;40;2;1/{MAP};40;40;1;2"], {"1": ("0101", "2"), "3": ("0101", "1")}),
    ],
)
def test_moves_join_and_leave_stacks(read, steps, expected):
    assert expected.items() <= places(read(STACKED, steps).end).items()


@pytest.mark.parametrize("trait", [g.NO_STACK, g.invisible("pw-secret-2"), g.marker(Layer="Air")])
def test_what_a_piece_does_not_stack_with(read, trait):
    parts = [game_map(board(), parts=xml("LayeredPieceCollection", property="Layer", layerOrder="Air"))]
    position = [Counter(1, "Other", (trait,)).add(A), UNITS[1].add(B)]
    record = read([g.seat("pw-secret-2", "Allied"), *position], [g.move(2, A)], components=parts, viewer="Allied")
    assert [piece.under for piece in record.end.pieces.values()] == [None, None]


def test_an_empty_stack_may_be_refilled(read):
    empty = [g.stack(n, C) for n in range(100, 400)]
    record = read([*empty[:150], *STACKED, *empty[150:]], [f"D/399/{MAP};40;168;3/{MAP};40;168", f"D/7/{MAP};0;0;1"])
    assert places(record.end) == {"1": ("0101", None), "2": ("0101", "1"), "3": ("0103", None)}


def test_the_empty_stacks_that_drags_leave_cost_nothing(read):
    assert len(read(STACKED, [g.move(3, (B, C)[n % 2]) for n in range(5000)]).steps) == 5000


def test_a_dead_pile_may_grow_tall(read):
    units = [Counter(n, "Unit").add((MAP, n, 0)) for n in range(9000)]
    assert len(read(units, [g.move(n, ("Box", 5, 5)) for n in range(9000)]).steps) == 9000


def test_a_change_sets_only_what_differs(read):
    unit = UNITS[0]
    first, second = (unit._replace(traits=(g.dynamic("P", p), g.dynamic("Q", q))) for p, q in ("ba", "ab"))
    piece = read([unit.add(A)], [unit.become(first, C), unit.become(second, C)]).end.pieces["1"]
    assert (piece.face.properties, piece.spot.location) == ({"P": "b", "Q": "b"}, "0101")


def test_steps_and_their_events(read):
    steps = [[UNITS[0].add(A), "null", "CHAT* placed"], g.move(1, B), "null", "-/1", g.say("Over to you")]
    kinds = [[type(event) for event in step.events] for step in read([], steps).steps]
    assert kinds == [[Entered, Said], [Moved], [], [Left], [Said]]


ids = st.sampled_from([1, 2, 3, 8, 9])
pixels = st.sampled_from([A, B, C, ("Box", 5, 5), ("null", 0, 0)])
commands = st.one_of(
    st.builds(g.move, ids, pixels, ids | st.just("null")),
    st.builds(Counter.add, st.sampled_from(UNITS), pixels),
    st.builds(g.stack, st.sampled_from([8, 9]), pixels, ids, ids),
    st.builds(g.deck, st.just(9), pixels, ids, face_down=st.booleans()),
    ids.map("-/{}".format),
)


@given(st.lists(st.lists(commands, min_size=1, max_size=3), max_size=12))
def test_the_events_lead_from_start_to_end(read, steps):
    record = read(STACKED, steps)
    assert len(record.steps) == len(steps)
    assert advance(record.start, record.steps) == record.end
    pieces = record.end.pieces
    assert all(pieces[piece.under].spot == piece.spot for piece in pieces.values() if piece.under)


REPORTED = [g.move(3, C), "CHAT* Unit 3 moves"]
BACK = g.move(3, B)


@pytest.mark.parametrize(
    ("steps", "undone"),
    [
        ([REPORTED, ["UNDO\ttrue", "CHAT* UNDO: * Unit 3 moves", BACK, "UNDO\tfalse"]], {1: 2}),
        ([REPORTED, ["CHAT* UNDO: * Unit 3 moves", BACK]], {1: 2}),
        ([REPORTED, ["CHAT* ANNULER: * Unit 3 moves", BACK]], {1: 2}),
        ([g.move(3, C), BACK], {1: 2}),
        ([g.move(3, C), g.move(3, A), ["UNDO\ttrue", g.move(3, C)], ["UNDO\ttrue", BACK]], {2: 3, 1: 4}),
        ([g.roll(1), ["UNDO\ttrue", "CHAT* UNDO: " + g.roll(1)[4:], "UNDO\tfalse"]], {1: 2}),
        ([REPORTED, [BACK, "CHAT* Unit 3 moves back"]], {}),
        ([g.say("x"), g.say("* UNDO: x")], {}),
    ],
)
def test_undo_in_new_and_old_logs(read, steps, undone):
    assert read(STACKED, steps).undone == undone


def test_the_undo_of_a_step_in_an_earlier_file(read):
    (step,) = read(STACKED, [["UNDO\ttrue", g.move(3, C), "UNDO\tfalse"]]).steps
    assert step.events[0] == Undone(None)


def test_turn_trackers(read):
    counter = xml("TurnTracker", xml("CounterTurnLevel", turnFormat="Impulse $value$"))
    parts = tracker(["Jun I", "Jun II"], ["Axis", "Allied"]), xml("ModuleSubFolder", counter)
    steps = [g.set_turn(1, 0), g.set_turn(1, 0), g.set_turn(4, tracker=1), g.set_turn(0, tracker=5)]
    record = read([g.set_turn(0, 1)], steps, components=parts)
    assert record.start.turn == ("Jun I", "Allied")
    changes = [(PhaseChanged(("Jun II", "Axis")),), (), (PhaseChanged(("Jun II", "Axis", "Impulse 4")),), ()]
    assert [step.events for step in record.steps] == changes


def test_new_boards_rename_what_stands_on_them(read):
    parts = [game_map(board(name="A"), board(name="B"))]
    record = read([g.choose_boards(("A", 0, 0)), UNITS[0].add(A)], [g.choose_boards(("B", 0, 0))], components=parts)
    assert (record.start.pieces["1"].spot.board, record.end.pieces["1"].spot.board) == ("A", "B")


def test_a_map_with_no_name_keeps_its_number(read):
    parts = xml("Map", xml("BoardPicker")), game_map(board())
    assert read([UNITS[0].add(("Map1", 1, 1))], components=parts).end.pieces["1"].spot.map == MAP
