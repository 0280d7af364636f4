import random
from dataclasses import replace
from statistics import fmean

import pytest

from cscore import InputError, Sentence, inspect_corpus
from cscore.data.groups import MIN_SENTENCES, cmi_interval
from cscore.evaluation.intervals import MIN_UNITS


def said(text, label=None, **extra):
    tokens, lang, pos = zip(*(word.split("/") for word in text.split()), strict=True)
    return Sentence("1", tokens, lang, pos, label=label, extra=extra)


def groups(sentences, by, **options):
    return inspect_corpus(sentences, by=by, **options)["groups"]


def sizes(sentences, by):
    return {name: group["tokens"] for name, group in groups(sentences, by).items()}


TALK = [
    said("ok/en/INTJ", "calm", Speaker="Dev"),
    said("kal/hi/ADV Meeting/en/NOUN hai/hi/AUX na/hi/PART", "calm", Speaker="Asha"),
    said("aaj/hi/ADV ,/other/PUNCT meeting/en/NOUN", "cross", Speaker="Asha"),
]


def test_each_group_has_its_shares_switches_and_words():
    asha, dev = groups(TALK, "speaker").values()
    assert (asha["sentences"], asha["tokens"], asha["labels"]) == (2, 7, {"calm": 1, "cross": 1})
    assert asha["shares"] == pytest.approx({"hi": 4 / 6, "en": 2 / 6})
    assert asha["switches"] == {"hi>en": 2, "en>hi": 1}
    assert (asha["mixing"]["cmi"], asha["mixing"]["cmi_ci"]) == ((25 + 50) / 2, None)
    assert asha["at_switches"] == {
        "hi>en": {"words": {"meeting": 2}, "pos": {"NOUN": 2}},
        "en>hi": {"words": {"hai": 1}, "pos": {"AUX": 1}},
    }
    assert (dev["shares"], dev["switches"], dev["mixing"]["cmi"]) == ({"en": 1}, {}, 0)


def test_groups_follow_the_switch_rule():
    assert groups(TALK, "Speaker", rule="adjacent")["Asha"]["switches"] == {"hi>en": 1, "en>hi": 1}


def test_the_label_is_a_column_too():
    assert sizes(TALK, "label") == {"calm": 5, "cross": 3}


def test_words_are_reported_only_by_group():
    assert "meeting" not in str(inspect_corpus(TALK)).lower()


def test_a_value_is_one_group_however_a_table_wrote_it():
    years = [2024, 2024.0, " 2024", 0, "", None, float("nan"), "_"]
    sentences = [*(said("a/en/X", year=year) for year in years), said("a/en/X")]
    assert sizes(sentences, "year") == {"": 5, "2024": 3, "0": 1}


def test_a_change_of_speaker_within_a_sentence_is_no_switch():
    found = groups([said("haan/hi/X ji/hi/X so/en/X chalo/hi/X", who=["A", "A", "B", "B"])], "who")
    assert {name: group["switches"] for name, group in found.items()} == {
        "A": {},
        "B": {"en>hi": 1},
    }


def test_a_value_on_the_first_row_alone_is_the_whole_sentences():
    assert sizes([said("haan/hi/X ji/hi/X", who=["A", ""])], "who") == {"A": 2}


def test_a_missing_column_is_refused_with_those_that_there_are(pairs):
    with pytest.raises(InputError, match=r"'year'. Use one of: 'Speaker', 'label'"):
        groups(TALK, "year")
    with pytest.raises(InputError, match="Leave out --by"):
        groups(pairs, "label")


def test_predicted_ids_are_said_to_miscount_switches():
    report = inspect_corpus([replace(TALK[1], predicted=("lang",)), TALK[2]], by="speaker")
    [finding] = report["findings"]
    assert (finding["kind"], finding["count"]) == ("predicted_languages", 1)
    assert "switches are miscounted" in finding["message"]


def test_an_interval_needs_as_many_sentences_as_a_scores_does():
    assert MIN_SENTENCES == MIN_UNITS
    assert cmi_interval([10, 20, 30, 40]) is None
    # Mean 25, squares 500 + 625 for the two halves, t = 2.776: 2.776 * sqrt(1125 / 5 / 6) = 17.
    assert cmi_interval([10, 20, 25, 30, 40]) == pytest.approx([8, 42], abs=0.01)


@pytest.mark.parametrize("size", [5, 30, 200])
@pytest.mark.parametrize("population", [[0] * 19 + [40], [0, 0, 10, 25, 50], [33, 40, 50]])
def test_the_interval_holds_the_true_cmi(population, size):
    rng = random.Random(0)
    intervals = (cmi_interval(rng.choices(population, k=size)) for _ in range(400))
    assert fmean(low <= fmean(population) <= high for low, high in intervals) > 0.92
