import random

import pytest

from cscore import Pair
from cscore.models.speaker_copies import renamed_copies, swapped_copies
from cscore.text.speakers import replace_names
from cscore.text.turns import Turn, parse_turns

E, C = "entailment", "contradiction"


@pytest.mark.parametrize(
    "premise",
    [
        "ASHA : aao 5:30 pe ## MRS. RAO : note: ok",
        "ASHA: aao 5:30 pe\r\n\r\nMRS. RAO:note: ok\n",
        "ASHA : aao\n5:30 pe##MRS. RAO : : note: ok ##",
    ],
)
def test_turns_as_people_type_them(premise):
    assert parse_turns(premise) == [Turn("ASHA", "aao 5:30 pe"), Turn("MRS. RAO", "note: ok")]


@pytest.mark.parametrize("text", ["dekho https://example.org", "theek hai :)", "no names here"])
def test_a_colon_is_not_always_a_speaker(text):
    assert parse_turns(text) == [Turn("", text)]


def test_names_match_whole_words_in_any_case_and_the_longest_first():
    new = {"om": "A", "om s father": "B", "mrs rao": "C"}
    text = "Om's father, OM aur Omar ne Mrs.Rao ko bulaya from home"
    assert replace_names(text, new) == "B, A aur Omar ne C ko bulaya from home"


def test_a_swap_trades_two_speakers_in_entailments_only():
    premise = "ASHA : lo ## DEV : thanks"
    pairs = [
        Pair("1", premise, "Asha ne DEV ko chai di", E),
        Pair("2", premise, "DEV ne chai di", C),
        Pair("3", premise, "Devika ne chai di", E),
        Pair("4", "ASHA : lo", "ASHA ne chai di", E),
    ]
    assert swapped_copies(pairs, random.Random(0)) == [
        Pair("1-swapped", premise, "DEV ne ASHA ko chai di", C)
    ]


def test_renaming_is_consistent_and_avoids_names_in_the_text():
    pairs = [
        Pair("1", "ASHA : main Asha hoon, Dev nahi", "ASHA Dev nahi hai", E),
        Pair("2", "DEV : hi ## MIRA : hello", "MIRA boli", E),
    ]
    assert renamed_copies(pairs, random.Random(0)) == [
        Pair("1-renamed", "MIRA : main MIRA hoon, Dev nahi", "MIRA Dev nahi hai", E)
    ]
