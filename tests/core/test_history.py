"""The history against a full copy of the position after every step."""

from typing import NamedTuple

from hypothesis import given
from hypothesis import strategies as st

from vassal_umpire.core.history import Change, History
from vassal_umpire.core.places import Place

IDS = "abcd"
PLACES = [Place("Map", name, "area", 0, 0, "Board", name, lambda _: ()) for name in "XYZ"]
LAST = 12


class Token(NamedTuple):
    id: str
    place: Place | None
    strength: int


class Replay:
    """`steps` gives the new state of each piece that a step changes, or None if it leaves."""

    def __init__(self, first, steps):
        self.positions = [{id: Token(id, *state) for id, state in first.items()}]
        self.changes = []
        for time, step in enumerate(steps, 1):
            position = dict(self.positions[-1])
            for id, state in step.items():
                before, after = position.pop(id, None), state and Token(id, *state)
                if after:
                    position[id] = after
                if before or after:
                    self.changes.append(Change(time, id, before, after))
            self.positions.append(position)
        self.history = History(dict(self.positions[0]), self.changes)


ID = st.sampled_from(IDS)
STATE = st.tuples(st.sampled_from([*PLACES, None]), st.integers(1, 2))
STEP = st.dictionaries(ID, st.none() | STATE, max_size=2)
REPLAYS = st.builds(Replay, st.dictionaries(ID, STATE), st.lists(STEP, min_size=LAST, max_size=LAST))
TIME = st.integers(0, LAST)
STRETCH = st.tuples(TIME, TIME).map(sorted)


@given(REPLAYS)
def test_each_piece_and_place_at_each_moment(replay):
    for time, position in enumerate(replay.positions):
        assert [replay.history.piece(id, time) for id in IDS] == [position.get(id) for id in IDS]
        for place in PLACES:
            there = [token for token in position.values() if token.place is place]
            assert sorted(replay.history.at(place, time)) == sorted(there)


@given(REPLAYS, st.permutations(range(LAST + 1)))
def test_positions_may_be_asked_for_in_any_order_and_kept(replay, times):
    kept = [replay.history.everything(time) for time in [*times, *times]]
    assert kept == [replay.positions[time] for time in [*times, *times]]


@given(REPLAYS, STRETCH)
def test_visitors_are_given_as_they_first_were_there(replay, stretch):
    start, end = stretch
    for place in PLACES:
        first = {}
        for position in replay.positions[start : end + 1]:
            first = {id: token for id, token in position.items() if token.place is place} | first
        assert sorted(replay.history.ever_at(place, start, end)) == sorted(first.values())


@given(REPLAYS, STRETCH)
def test_changes_after_one_moment_up_to_another(replay, stretch):
    start, end = stretch
    made = [change for change in replay.changes if start < change.time <= end]
    assert list(replay.history.changes(start, end)) == made
    for id in IDS:
        assert list(replay.history.changes_to(id, start, end)) == [change for change in made if change.id == id]
    places = {token.place for change in made for token in (change.before, change.after) if token}
    assert set(replay.history.places_touched(start, end)) == places - {None}


@given(REPLAYS)
def test_every_state_is_met(replay):
    assert set(replay.history.every_state()) == {token for each in replay.positions for token in each.values()}
