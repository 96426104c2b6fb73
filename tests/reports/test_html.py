import base64
import io
import os
import shutil
import subprocess
import zipfile

import pytest
from lxml import html
from PIL import Image

from tests.paths import CORPUS, SAMPLES, needs_shared
from vassal_umpire.adapters.reports import as_html
from vassal_umpire.adapters.reports.artwork import Artwork
from vassal_umpire.adapters.reports.scene import Box
from vassal_umpire.adapters.vassal.atlas import Maps
from vassal_umpire.adapters.vassal.module import open_module
from vassal_umpire.testing import Scenario

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")


def page(umpire, *arguments):
    return html.fromstring(umpire("check", *arguments, "--format", "html").out)


def picture(uri):
    return Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2])))


def overstacked():
    game = Scenario("second-front", arctic=False)
    game.table("terrain", "hex,feature", "*,clear")
    for number in range(4):
        game.put("1010", f"Ge 7-6 Inf XX {number}")
    return game


def test_each_finding_has_a_crop_and_nothing_is_fetched(umpire):
    root = page(umpire, SAMPLES / "showcase.vlog")
    articles = root.xpath("//article")
    assert len(articles) == 4
    for article in articles:
        assert picture(article.xpath(".//image[@class='board']/@href")[0]).width > 200
        assert article.xpath(".//g[@class='counter']/use")
    assert articles[2].xpath(".//g[@class='gone']/title/text()") == ["Su 3-6 Inf XX 2"]
    ids = {f"#{id}" for id in root.xpath("//@id")}
    assert all(link in ids or link.startswith("data:image/") for link in root.xpath("//@href | //@src"))


def test_markup_stays_text(umpire, marked_up):
    root = page(umpire, marked_up)
    assert not root.xpath("//script | //img | //@onerror")
    assert "<img src=x onerror=alert(1)>" in root.xpath("//h3")[1].text


def test_a_map_without_art_gets_plain_counters_and_a_masked_piece_a_blank():
    game = overstacked()
    game.put("1011", "Su 9-7-8 Tank XXX 1", masked_by="Allied")
    text = as_html.render(game.result())
    shown = html.fromstring(text).xpath("//article[1]//g[@class='counter']/text/text()")
    assert sorted(shown) == ["7-6"] * 4 + ["?"]
    assert "9-7-8" not in text


def test_a_private_map_is_never_drawn(monkeypatch):
    result = overstacked().result()
    assert "<figure" in as_html.render(result)
    monkeypatch.setattr(Maps, "private_maps", ["Map"])
    assert "<figure" not in as_html.render(result)


def test_pictures_past_the_limit_are_owned_up_to(umpire, monkeypatch):
    monkeypatch.setattr(as_html, "MOST_PICTURES", 1)
    root = page(umpire, SAMPLES / "showcase.vlog")
    assert len(root.xpath("//figure")) == 1
    assert "--full draws all" in root.text_content()
    assert len(page(umpire, SAMPLES / "showcase.vlog", "--full").xpath("//figure")) == 4


def test_damaged_art_does_not_stop_the_report(umpire, game):
    with zipfile.ZipFile(SAMPLES / "Practice.vmod") as old, zipfile.ZipFile(game / "Practice.vmod", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name)[:100] if name.endswith(".png") else old.read(name))
    root = page(umpire, game / "showcase.vlog")
    assert len(root.xpath("//figure")) == 4
    assert "Too large or damaged" in root.text_content()


def test_a_reversed_board_is_cropped_from_its_far_corner(tmp_path):
    art = Image.new("RGB", (200, 100), "white")
    art.paste("black", (180, 80, 200, 100))
    xml = """<VASSAL.build.GameModule name="M"><Map mapName="Map"><BoardPicker>
    <Board name="B" image="b.png" reversible="true"/></BoardPicker></Map></VASSAL.build.GameModule>"""
    with zipfile.ZipFile(tmp_path / "m.vmod", "w") as archive:
        archive.writestr("buildFile.xml", xml)
        with archive.open("images/b.png", "w") as member:
            art.save(member, "png")
    module = open_module(tmp_path / "m.vmod")
    (board,) = Maps(module.atlas, {"Map": ("B/rev", "0", "0")}).layout("Map").boards
    crop = picture(html.fromstring(Artwork(module.images).board(board, Box(0, 0, 60, 60))).get("href")).convert("L")
    assert crop.getpixel((8, 8)) < 30
    assert crop.getpixel((50, 50)) > 225


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_a_browser_draws_the_map_the_counters_and_the_outline(umpire, marked_up, tmp_path):
    report, shot = tmp_path / "report.html", tmp_path / "shot.png"
    umpire("check", marked_up, "--output", report)
    quiet = ("gpu", "quic", "background-networking", "component-update", "sync")
    flags = ["--headless", "--no-first-run", *(f"--disable-{what}" for what in quiet), "--window-size=1150,1400"]
    flags += ["--no-sandbox"] * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [CHROMIUM, *flags, f"--user-data-dir={tmp_path / 'profile'}", f"--screenshot={shot}", report.as_uri()]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    colours = Image.open(shot).convert("RGB").getcolors(10**7)
    images = open_module(SAMPLES / "Practice.vmod").images
    counter = max(images.open("Ge_7-6_Inf_XX.png").convert("RGB").getcolors(10**6))[1]
    board = picture(html.parse(report).xpath("//image[@class='board']/@href")[0])
    for wanted, least in ((counter, 1000), (max(board.getcolors(10**6))[1], 50_000), ((0xD4, 0, 0x1A), 300)):
        assert (
            sum(n for n, colour in colours if all(abs(a - b) < 3 for a, b in zip(colour, wanted, strict=True))) > least
        )


@needs_shared
def test_a_gap_in_a_real_game_is_drawn_on_its_map(umpire):
    logs = CORPUS / "longest-day/logs"
    root = page(umpire, logs / "0608-4.log", logs / "0609-1.log", "--game", "none")
    assert len(root.xpath("//polyline[@class='route']")) == 2
    assert len(picture(root.xpath("//image[@class='board']/@href")[0]).getcolors(10**7)) > 1000
