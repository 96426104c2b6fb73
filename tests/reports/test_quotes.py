"""A finding quotes the chat that it rests on, and no other."""

from types import SimpleNamespace

from lxml import html

from tests.paths import SAMPLES
from vassal_umpire.adapters.reports import as_html, as_text
from vassal_umpire.api import Finding, Plugin, hookimpl
from vassal_umpire.testing import Scenario
from vassal_umpire.tui.session import ListedFinding
from vassal_umpire.tui.widgets.working import _lines

PLUGIN_FILE = """
from vassal_umpire.api import Finding, hookimpl

@hookimpl
def umpire_check(case):
    steps = case.records[0].steps
    yield Finding("odd", "note", "Odd.", at=steps[17], testimony=(steps[16],))
"""


def resting_on(said, message="Odd."):
    """A finding at the last step, which rests on the first. The lines in between name its hex and its unit."""

    def check(case):
        first, *_, last = case.play.steps
        yield Finding("odd", "illegal", message, case.place("0102"), last, ("Alpha",), testimony=(first,))

    game = Scenario("none", [SimpleNamespace(__name__="odd", PLUGIN=Plugin("odd"), umpire_check=hookimpl(check))])
    unit = game.put("0101", "Alpha")
    game.say(said, "Ann")
    game.next_file()
    game.say("Alpha to 0102, in passing")
    game.move(unit, "0102")
    return game.result()


def test_text_html_and_the_screen_quote_only_the_testimony_and_as_text():
    result = resting_on("<script>2:1</script> [b]")
    page = html.fromstring(as_html.render(result))
    screen = " ".join(line.plain for line in _lines(ListedFinding(result.findings[0])))
    for report in (" ".join(as_text.render(result).split()), page.text_content(), screen):
        assert '"<script>2:1</script> [b]" (Ann, step 1 of file-1)' in report
        assert "in passing" not in report
    assert not page.xpath("//script")


def test_a_line_that_the_finding_quotes_itself_is_not_repeated():
    assert as_text.render(resting_on("at 2:1", 'He said "at 2:1".')).count("at 2:1") == 1


def test_only_a_finding_that_rests_on_chat_quotes_it(umpire):
    lines = umpire("check", SAMPLES / "showcase.vlog").out.splitlines()
    assert [line.strip() for line in lines if "Chat:" in line] == [
        'Chat: "Attack 1512 from 1511 at 2:1" (Axis player, step 17)'
    ]


def test_the_annotated_log_quotes_it(umpire, tmp_path, decoded):
    plugin, copy = tmp_path / "odd.py", tmp_path / "copy.vlog"
    plugin.write_text(PLUGIN_FILE)
    umpire("check", SAMPLES / "showcase.vlog", "--game", "none", "--plugin", plugin, "--annotate", copy)
    (quote,) = (line for line in decoded(copy).split("[Umpire] ") if line.startswith("- Chat:"))
    assert "Attack 1512 from 1511 at 2:1" in quote
    assert "(Axis player, step 17)" in quote
