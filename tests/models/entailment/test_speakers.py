import random

import pytest

from cscore import Pair
from cscore.models.entailment import renamed_copies, swapped_copies
from cscore.models.entailment.conflicts import conflicts
from cscore.text.speakers import mentions, replace_names, speakers_of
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


@pytest.mark.parametrize(
    ("names", "text", "named"),
    [
        ("Pooja Singh,Neha Gupta", "neha ne Singh ko bulaya", ["neha gupta", "pooja singh"]),
        ("Dr. Asha Rao,Dev", "Dr. Rao aur Asha Rao", ["dr asha rao"] * 2),
        ("नेहा गुप्ता,देव", "नेहा आई", ["नेहा गुप्ता"]),
        ("Neha Gupta,Neha Jain", "Neha aur Neha Jain aur Gupta", ["neha jain", "neha gupta"]),
        ("Neha Gupta,Neha", "Neha aayi", ["neha"]),
        ("Neha Gupta", "Neha Sharma, Amit Gupta aur Mr. Gupta", []),
        ("Neha Gupta", "Kal Neha Delhi gayi", ["neha gupta"]),
        ("Dr. Asha Rao", "Kal Asha aayi", ["dr asha rao"]),
        ("Omi's father,Dev ki Mummy", "Omi aur Dev", []),
        ("Ravi S Kumar,Dev Bhai,Man 2", "Ravi ka Bhai 2 din se", ["ravi s kumar"]),
        ("Will Roy,Amit Office", "Will will go to office", ["will roy"]),
    ],
)
def test_a_part_of_a_name_stands_for_the_one_speaker_that_it_can_mean(names, text, named):
    assert mentions(text, speakers_of(Turn(name, "") for name in names.split(","))) == named


@pytest.mark.parametrize("above", ["", "Chat with Neha\n"])
@pytest.mark.parametrize(("name", "other"), [("Neha", True), ("Gupta", True), ("Pooja", False)])
def test_a_first_name_tells_whom_a_hypothesis_is_about(above, name, other):
    export = (
        "12/03/25, 9:15 pm - Pooja Singh: Main nahi aa sakti, mujhe bukhar hai.\n"
        "12/03/25, 9:16 pm - Neha Gupta: Koi baat nahi, aaram karo.\n"
    )
    found = conflicts(parse_turns(above + export), f"{name} ko bukhar hai")
    assert (found["other_person"], found["same_person"]) == (other, not other)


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
