import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.madeup.games import FRAMINGS, frame, sequence
from vassal_umpire.adapters.vassal.formats import fill
from vassal_umpire.adapters.vassal.sequence import join, split, split_chain

# VASSAL itself cannot read back a token that ends in a backslash.
tokens = st.text("ab\\';/\t,é", max_size=8).filter(lambda text: not text.endswith("\\"))


@given(st.lists(tokens, min_size=1, max_size=6), st.sampled_from(";/\t,"))
def test_a_sequence_reads_back(fields, delimiter):
    assert split(sequence(delimiter, *fields), delimiter) == fields
    assert join(fields, delimiter) == sequence(delimiter, *fields)


@given(st.lists(st.text("ab;\t", max_size=6), max_size=12), st.sampled_from(FRAMINGS))
def test_a_chain_splits_into_its_traits(traits, framing):
    links = split_chain(frame([*traits, "piece"], framing))
    assert [link.replace("\\", "") for link in links] == [*traits, "piece"]


@given(st.lists(st.text("ab;\t", max_size=4), max_size=6))
def test_the_writer_nests_as_vassal_does(traits):
    nested = "piece"
    for trait in reversed(traits):
        nested = trait.replace("\t", "\\\t") + "\t" + nested.replace("\t", "\\\t")
    assert frame([*traits, "piece"]) == nested


@given(st.text("a\\\t", max_size=30))
def test_splitting_a_chain_loses_nothing(text):
    assert "\t".join(split_chain(text)) == text


@pytest.mark.parametrize(
    ("template", "text"),
    [
        ("$name$ $gridLocation$", "Sheet 0083"),
        ("$name$$other$", "Sheet"),
        ('{name + ":" + gridLocation}', "Sheet:83"),
        ('{Alert("hello") ? name : 2}', "0083"),
    ],
)
def test_formats(template, text):
    assert fill(template, {"gridLocation": "0083", "name": "Sheet"}) == text
