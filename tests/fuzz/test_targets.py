"""The fuzzer's targets without atheris: on its past finds, and on seeds with awkward text spliced in."""

import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz.targets import Targets

AWKWARD = ["", "0", "-1", "nan", "inf", "1e999", "9" * 400, "9" * 5000, "²", "٣", "null", "true", "\\", "\0", "\x1b[2J"]
AWKWARD += ["1:0", "0:0", "1/0", "*", "[]", "{}", "$x$", "'", '"', ",", ";", "/", "\t", "\n"]


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("found").glob("*-*")), ids=lambda path: path.name)
def test_what_the_fuzzer_found(tmp_path, path):
    Targets(tmp_path).run(path.name.partition("-")[0], path.read_bytes())


@pytest.mark.parametrize("name", ["log", "terrain", "chart", "crt", "roster", "settings"])
def test_the_seeds_get_as_far_as_the_rules(tmp_path, name):
    targets = Targets(tmp_path)
    targets.run(name, targets.seeds(name)[0])
    assert targets.code < 2


@pytest.mark.parametrize("name", Targets.NAMES)
def test_awkward_words_in_the_seeds(tmp_path, name):
    targets = Targets(tmp_path)
    seeds = [re.split(rb"([\w.]+)", seed) for seed in targets.seeds(name)]

    @settings(max_examples=20)
    @given(st.randoms(use_true_random=False))
    def splice(chance):
        words = list(chance.choice(seeds))
        words[chance.randrange(1, len(words), 2)] = chance.choice(AWKWARD).encode()
        targets.run(name, b"".join(words))

    splice()
