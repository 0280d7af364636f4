"""A word is a pronoun, a negation, a number or a time only where it means one."""

import pytest
import wordfreq

from cscore.models.entailment.conflicts import conflicts, values_of
from cscore.models.entailment.features import pair_features
from cscore.text.lookalikes import senses
from cscore.text.romanisation import romanised
from cscore.text.speakers import restated_turns
from cscore.text.turns import Turn


def restated(text):
    return restated_turns([Turn("PRIYA", text), Turn("DEV", "")])[0].text


@pytest.mark.parametrize(
    "text",
    [
        *("Amit ghar mai hai", "Amit ghar main tha", "usne bag main rakha", "is main kya hai"),
        *("office me kaam hai", "call me tha", "chabi drawer main milegi", "ghar mai"),
        *("main gate", "main gate pe milo", "main market band hai", "the main idea was good"),
        *("Amit ghar main gaya", "uska main kaam coding hai", "5 min mai aata", "dil main dard"),
        *("10 am", "kal 9:30 am aana", "Pan Am ka plane", "C.I.D. aayi", "naya i phone"),
        *("a mere child", "ye tune hai", "caller tune badlo", "we hum a song", "a ham sandwich"),
        *("darwaza apne aap khula", "AAP ne chunav jeeta", "she is from Maine", "us din"),
    ],
)
def test_a_look_alike_is_not_restated(text):
    assert restated(text) == text


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("main ghar mai hoon", "PRIYA ghar mai hai"),
        ("mai ghar main kaam karta hu", "PRIYA ghar main kaam karta hai"),
        ("kal mai office gaya tha", "kal PRIYA office gaya tha"),
        ("ye kaam mai karunga", "ye kaam PRIYA karunga"),
        ("main gate pe hoon", "PRIYA gate pe hai"),
        ("main main gate pe tha", "PRIYA main gate pe tha"),
        ("main nahi jaanta woh kahan hai", "PRIYA nahi jaanta woh kahan hai"),
        ("us raat main so gaya", "us raat PRIYA so gaya"),
        ("me bhi aaunga", "PRIYA bhi aaunga"),
        ("call me, I am free at 10 am", "call PRIYA, PRIYA is free at 10 am"),
        ("hum airport gaye", "PRIYA airport gaye"),
        ("tune mere papa ko call kiya", "DEV ne PRIYA ke papa ko call kiya"),
        ("Aap aur tu", "DEV aur DEV"),
    ],
)
def test_a_pronoun_is_restated(text, told):
    assert restated(text) == told


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("mood bad hai. ye din bad tha", []),
        ("uske bad, 2 din bad, bad mein", ["baad", "2", "baad", "baad"]),
        ("he sat down. Sat ko milo. mere sat chalo. mere saat chalo. tere saath", []),
        ("sat baje, sat kurte, raat ke saat baje", ["7", "7", "raat", "7"]),
        ("she is a teen. tin ka dabba. do not char the roti", []),
        ("teen tickets, tin din, char log, das minute", ["3", "3", "4", "10"]),
        ("Das ji aaye. Das ne kaha. the bees were loud", []),
        ("ghar mein rat hai", []),
        ("kal rat ko", ["kal", "raat"]),
        ("what should we do then. rakh do yahan. time do please. दे दो", []),
        ("mere paas to do kurte hain, दो दिन", ["2", "2"]),
        ("you may. they march on. no one. woh chah raha tha", []),
        ("4 may ko, march mein", ["4", "may", "march"]),
        ("ek second", ["1"]),
    ],
)
def test_only_numbers_and_times_are_values(text, names):
    words = [*map(romanised, senses(text))]
    assert [value.name for value in values_of(words).values()] == names


def test_no_common_english_word_is_taken_for_a_hindi_number_or_time():
    hindi_times = {"aaj", "kal", "baad", "raat", "shaam", "subah", "dopahar", "pehle", "agla"}
    english = set("today tonight tomorrow yesterday after night evening morning".split())  # noqa: SIM905
    english |= {"afternoon", "noon", "before", "next", "six", "ten"}
    found = {
        word
        for word in wordfreq.top_n_list("en", 15_000)
        for value in values_of(senses(f"it was a {word} there")).values()
        if value.name in hindi_times or (word.isalpha() and len(word) == 3 and value.name.isdigit())
    }
    assert found - english == {"one", "two"}


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        *[(text, True) for text in ("wahan mat jao", "no parking", "time nai hai", "na jao")],
        *[(text, True) for text in ("shayad woh na aaye", "usne mana kiya", "daro mat")],
        *[(text, False) for text in ("mat pe baitho", "maine yoga mat kharida", "the mat is wet")],
        *[(text, False) for text in ("flat no. 12", "phone no bhejo", "aao na", "nai car li")],
        *[(text, False) for text in ("usko mana liya", "you came, no?")],
    ],
)
def test_only_a_negation_negates(text, negated):
    assert pair_features("A : achha", text)["negated"] == negated


def test_a_postposition_after_a_speakers_name_is_no_pronoun():
    turns = [Turn("ASHA", "Dev mai himmat hai"), Turn("DEV", "haan")]
    assert conflicts(turns, "Dev mein himmat hai")["same_person"] == 1
    assert pair_features("ASHA : Dev mai himmat hai ## DEV : haan", "ASHA mein himmat hai")[
        "subject_fits_pronoun"
    ] == pytest.approx(0)
