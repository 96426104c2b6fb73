from hypothesis import given
from hypothesis import strategies as st

from tests.paths import PRACTICE, SAMPLES
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.core.events import advance
from vassal_umpire.core.places import NOWHERE
from vassal_umpire.core.play import join
from vassal_umpire.testing import Scenario


def changed(position, name, **fields):
    pieces = {id: p._replace(**fields) if p.name == name else p for id, p in position.pieces.items()}
    return position._replace(pieces=pieces)


def test_logs_that_follow_on_give_nothing(post):
    post.log("A 0102", 4)
    post.log("B 0202")
    assert post.verdicts() == []
    assert post.result().coverage.checked["handover"] == 1


def test_a_nudge_within_a_hex_is_no_gap(post):
    end = post.log("A 0102").end
    spot = next(piece.spot for piece in end.pieces.values() if piece.name == "A")
    post.log("B 0202", start=changed(end, "A", spot=spot._replace(x=spot.x + 3)))
    assert post.verdicts() == []


def test_a_gap_lists_what_changed(umpire):
    logs = (PRACTICE / f"chain-{n}.vlog" for n in (1, 2, 3))
    run = umpire("check", *logs, "--module", SAMPLES / "Practice.vmod", "--game", "none", "--format", "json")
    (gap,) = run.json["findings"]
    assert (gap["rule"], gap["severity"], run.code) == ("log-gap", "doubtful", 0)
    assert gap["file"].endswith("chain-3.vlog")
    assert [line.endswith("moved from 1008 to 1012") for line in gap["working"]] == [True]


def test_two_pieces_changing_places_is_a_gap(post):
    post.log("hello")
    post.log("hello again", start=post.after("A 0201", "B 0101"))
    assert post.result().findings[0].working == ("A moved from 0101 to 0201", "B moved from 0201 to 0101")


def test_pieces_that_moved_together_share_a_line(post):
    post.log("A 0201")
    post.log("hello", start=post.after("A 0505", "B 0505"))
    assert post.result().findings[0].working == ("A and B moved from 0201 to 0505",)


def test_logs_out_of_order_are_pointed_out(post):
    post.log("A 0102")
    post.log("A 0103")
    post.log("A 0104")
    one, two, three = post.logs
    post.logs = [two, one]
    assert "It ends where log-2 starts" in post.result().findings[0].message
    post.logs = [one, three, two]
    assert "It starts where log-2 ends" in post.result().findings[0].message


def test_a_gap_gives_away_no_masked_or_invisible_piece(post):
    def hidden(position):
        masked = changed(position, "A", face=None, concealed="masked")
        return changed(masked, "B", face=None, spot=NOWHERE, concealed="invisible")

    post.log("hello", start=hidden(post.opening))
    post.log("hello again", start=hidden(post.after("A 0105", "B 0909")))
    assert post.result().findings[0].working == ("a concealed piece moved from 0101 to 0105",)


def test_a_gap_gives_away_nothing_on_a_private_map(post, monkeypatch):
    monkeypatch.setattr(Maps, "private_maps", ["Map"])
    post.log("hello")
    post.log("hello again", start=post.after("A 0105"))
    assert post.result().findings[0].working == ("a concealed piece changed in Map",)


def test_an_overlap_counts_its_steps_once(post):
    first = post.log("A 0102", "A 0103", 4, "B 0202")
    post.log("A 0103", "well played", 4, "B 0202", "B 0203", start=first.position(1))
    result = post.result()
    assert post.verdicts() == [("log-overlap", "note", "log-2")]
    assert "starts after step 1 of log-1" in result.findings[0].message
    assert result.coverage.checked["roll"] == 1
    assert sum(len(step.changes) for step in result.case.play.steps) == 4


def test_an_overlap_may_reach_back_two_logs_and_abandon_steps(post):
    first = post.log("A 0102", "A 0103")
    post.log("B 0202")
    post.log("B 0301", start=first.position(1))
    (overlap,) = post.result().findings
    assert overlap.message == "log-3 starts after step 1 of log-1, not at the end of log-2."
    assert overlap.working == ("Left out, and not counted: the last 2 steps.",)


def test_a_save_that_differs_from_its_log_is_noted():
    game = Scenario("none")
    unit = game.put("0101", "A")
    game.move(unit, "0102")
    game.next_file()
    game.unlogged(unit, "0105")
    result = game.result()
    assert result.findings == []
    assert "No log shows the play between file-1 and file-2, in which 1 piece moved." in result.coverage.notes


def test_a_new_version_is_seen_past_a_file_that_states_none(post):
    for number, version in enumerate(["1.0", "", "1.1", "1.1"]):
        post.log(f"A 010{number + 2}", module_version=version)
    assert post.verdicts() == [("module-changed", "doubtful", "log-3")]
    assert post.result().findings[0].message == "log-3 was made with version 1.1 of the module, but log-1 with 1.0."


def test_extensions_count_but_not_their_order(post):
    post.log("A 0102", extensions=("Maps 1", "Units 1"))
    post.log("A 0103", extensions=("Units 1", "Maps 1"))
    post.log("A 0104", extensions=("Maps 1",))
    assert post.verdicts() == [("module-changed", "doubtful", "log-3")]


@given(st.lists(st.sampled_from(["A", "B", "talk", 3, -5]), min_size=2, max_size=12), st.data())
def test_a_game_cut_anywhere_with_any_overlap_joins_up_again(new_post, kinds, data):
    script = [
        f"{kind} {10 + n}{'10' if kind == 'A' else '20'}" if kind in ("A", "B") else kind
        for n, kind in enumerate(kinds)
    ]
    cut = data.draw(st.integers(1, len(script) - 1))
    again = data.draw(st.integers(0, cut))
    post = new_post()
    first = post.log(*script[:cut])
    second = post.log(*script[again:], start=first.position(again))
    play = join(post.logs)
    assert play.handovers[0].kind != "gap"
    assert not play.handovers[0].abandoned
    assert advance(play.start, play.steps) == second.end
    assert sum(len(step.changes) for step in play.steps) == sum(kind in ("A", "B") for kind in kinds)
    assert "reroll" not in {rule for rule, *_ in post.verdicts()}
