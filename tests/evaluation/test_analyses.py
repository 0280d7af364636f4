from dataclasses import replace

import pytest
from pytest import approx

from cscore import InputError, InputWarning, Pair, Sentence, Verdict, score_pairs, score_tags


def both(task, *rows):
    """Gold and predicted sentences from tokens written word/language/gold/predicted."""
    gold, predicted = [], []
    for number, row in enumerate(rows):
        tokens, lang, truth, tags = zip(*(token.split("/") for token in row.split()), strict=True)
        gold.append(Sentence(str(number), tokens, lang).with_labels(task, truth))
        predicted.append(gold[-1].with_labels(task, tags))
    return gold, predicted


def figures(parts, name="accuracy"):
    return {key: (part["n"], part[name]) for key, part in parts.items() if part["n"]}


def test_the_penalty_compares_like_tags_where_the_gap_does_not():
    # Switches into tr: N right, N wrong, V right. Other tr tokens: 3 of 4 N and 1 of 2 V right.
    gold, predicted = both(
        "pos",
        "a/de/N/N b/tr/N/N c/tr/N/N d/tr/N/N e/tr/N/N f/tr/N/V",
        "a/de/N/N b/tr/N/V c/tr/V/V d/tr/V/N e/de/N/N",
        "a/de/N/N b/tr/V/V",
    )
    scores = score_tags(gold, predicted, task="pos")
    assert figures(scores["gap"]) == {"de>tr minus tr>de": (4, approx(2 / 3 - 1))}
    expected = (2 * 3 / 4 + 1 * 1 / 2) / 3 - 2 / 3
    assert figures(scores["penalty"]) == {"de": (1, 0), "tr": (3, approx(expected))}
    assert figures(scores["by_tag"]["de>tr"]) == {"N": (2, 0.5), "V": (1, 1)}
    assert scores["confusion"]["de>tr"] == {"N": {"N": 1, "V": 1}, "V": {"V": 1}}


def test_a_tag_that_occurs_only_at_switches_is_left_out_of_the_penalty():
    rows = ("a/en/N/N b/hi/N/V c/hi/N/N", "a/en/N/N b/hi/X/X")
    assert score_tags(*both("pos", *rows), task="pos")["penalty"]["hi"]["accuracy"] == 1


def test_the_entity_penalty_is_f1_away_from_switches_minus_f1_at_them():
    row = "a/en/B-P/B-P b/en/O/O c/other/B-P/O d/hi/B-L/B-L e/hi/O/O"
    scores = score_tags(*both("ner", row), task="ner")
    assert figures(scores["penalty"], "f1") == {"hi": (2, approx(1 - 2 / 3))}
    assert figures(scores["by_distance"], "f1") == {"0": (2, approx(2 / 3)), "3": (1, 1)}


def test_breakdowns_by_distance_mixing_language_and_vocabulary():
    gold, predicted = both(
        "pos",
        "a/en/N/N Kal/hi/N/V b/hi/V/V c/hi/V/V d/hi/V/N e/hi/V/V f/hi/V/V",
        "a/en/N/N !/other/X/N",
    )
    train = [Sentence("t", ("kal", "a"))]
    scores = score_tags(gold, predicted, task="pos", train=train)
    distances = {"0": (1, 0), "1": (2, 1), "2": (1, 1), "3": (1, 0), "4+": (2, 1)}
    assert figures(scores["by_distance"]) == distances | {"no switch": (2, 0.5)}
    assert figures(scores["by_mixing"]) == {"none": (2, 0.5), "low": (7, approx(5 / 7))}
    assert figures(scores["by_language"]) == {"en": (2, 1), "hi": (6, 4 / 6), "other": (1, 0)}
    assert figures(scores["by_vocabulary"]) == {"seen": (3, 2 / 3), "unseen": (6, 4 / 6)}


def test_conversations_are_resampled_whole():
    gold, predicted = both("pos", *["a/en/N/N", "a/en/V/N"] * 100)
    scores = score_tags(gold, predicted, task="pos", groups=[i // 2 for i in range(200)])
    # Drawing sentences one by one would give 7 points either way.
    assert scores["overall"]["accuracy_ci"] == approx([0.5, 0.5], abs=0.01)


def test_iob1_gold_is_scored_as_its_bio_form():
    row = "a/en/I-P/I-P b/en/B-P/B-P c/en/O/O d/en/I-L/B-L"
    overall = score_tags(*both("ner", row), task="ner")["overall"]
    assert (overall["entities"], overall["f1"], overall["f1_strict"]) == (3, 1, 1)


def test_a_label_that_training_lacks_is_an_error_with_a_warning():
    gold, predicted = both("pos", "wah/hi/INTJ/N a/hi/N/N")
    with pytest.warns(InputWarning, match="training lacks count as errors: 'INTJ'"):
        assert (
            score_tags(gold, predicted, task="pos", train=predicted)["overall"]["accuracy"] == 0.5
        )


def test_dummy_labels_are_never_scored():
    with pytest.raises(InputError, match="every gold label is 'NOUN'"):
        score_tags(*both("pos", "a/en/NOUN/NOUN " * 100), task="pos")
    with pytest.warns(InputWarning, match="every gold label is 'O'"):
        score_tags(*both("ner", "a/en/O/O " * 6), task="ner")
    pairs = [Pair(str(i), "p", "h", "entailment") for i in range(20)]
    with pytest.raises(InputError, match="every gold label is 'entailment'"):
        score_pairs(pairs, [Verdict(None, "entailment")] * 20)


def test_positions_are_not_mistaken_for_the_gold_ids():
    gold, predicted = both("pos", "a/en/N/N", "b/en/V/V")
    shuffled_ids = [replace(gold[0], id="1"), replace(gold[1], id="0")]
    assert score_tags(shuffled_ids, predicted, task="pos")["overall"]["accuracy"] == 1
