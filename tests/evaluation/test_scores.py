import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from seqeval.metrics import classification_report
from seqeval.metrics import f1_score as entity_f1
from seqeval.scheme import IOB2
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, recall_score

from cscore import (
    InputError,
    InputWarning,
    Pair,
    Sentence,
    Verdict,
    compare_tags,
    score_pairs,
    score_tags,
)
from cscore.evaluation.intervals import summarize
from cscore.evaluation.tag_analyses import tag_figures
from cscore.evaluation.tags import TagCounts, slices_for

E, C = "entailment", "contradiction"


def sentence(task, tags, lang=None, name="1"):
    tags = tags.split() if isinstance(tags, str) else tags
    languages = tuple(lang.split()) if lang else ("en",) * len(tags)
    return Sentence(name, ("w",) * len(tags), languages).with_labels(task, tags)


def scored(task, gold, predicted, lang=None):
    return score_tags([sentence(task, gold, lang)], [sentence(task, predicted)], task=task)


def test_pos_is_scored_on_tokens_and_macro_f1_on_gold_tags():
    overall = scored("pos", "NOUN NOUN VERB", "NOUN ADJ VERB")["overall"]
    assert (overall["n"], overall["accuracy"], overall["f1"]) == (3, approx(2 / 3), approx(5 / 6))


def test_the_first_token_of_the_new_language_is_the_one_scored():
    switch = scored("pos", "A A A A C", "A B B A C", "en other hi hi en")["switch"]
    assert {name: (part["n"], part["accuracy"]) for name, part in switch.items()} == {
        "en>hi": (1, 0),
        "hi>en": (1, 1),
    }


def test_default_and_strict_entity_f1_are_both_named():
    overall = scored("ner", "B-PER I-PER", "I-PER I-PER")["overall"]
    assert (overall["f1"], overall["f1_strict"], overall["entities"]) == (1, 0, 1)


def test_a_neutral_name_between_two_languages_is_at_the_switch():
    scores = scored("ner", "B-LOC O B-PER O O O", "O O B-PER O O O", "en en other hi hi en")
    assert scores["overall"]["f1"] == approx(2 / 3)
    assert (scores["switch"]["en>hi"]["entities"], scores["switch"]["en>hi"]["f1"]) == (1, 1)
    assert (scores["switch"]["hi>en"]["f1"], scores["switch"]["hi>en"]["f1_ci"]) == (None, None)


def test_one_answer_for_every_pair():
    gold = [Pair(str(i), f"p{i}", "h", label) for i, label in enumerate([E, E, C, C])]
    overall = score_pairs(gold, [Verdict(None, E)] * 4)["overall"]
    assert (overall["accuracy"], overall["f1"]) == (0.5, approx(1 / 3))


def test_pairs_are_resampled_by_premise():
    gold = [Pair(f"{i}{label}", f"p{i}", "h", label) for i in range(100) for label in (E, C)]
    # Drawing pairs one by one would give 7 points either way.
    interval = score_pairs(gold, [Verdict(None, E)] * 200)["overall"]["accuracy_ci"]
    assert interval == approx([0.5, 0.5], abs=0.01)


def test_intervals_resample_sentences_and_match_the_binomial():
    gold = [sentence("pos", "A C " * 5, name=str(i)) for i in range(400)]
    predicted = [sentence("pos", ("A C ", "B B ")[i % 2] * 5, name=str(i)) for i in range(400)]
    margin = 1.96 * (0.25 / 400) ** 0.5
    interval = score_tags(gold, predicted, task="pos")["overall"]["accuracy_ci"]
    assert interval == approx([0.5 - margin, 0.5 + margin], abs=0.006)


def test_a_paired_difference_cancels_what_both_runs_share():
    gold = [sentence("pos", "A A A C")] * 50
    worse = [list(("ABBB", "AAAB")[i % 2]) for i in range(50)]
    better = [[*tags[:3], "C"] for tags in worse]
    a, b = ([sentence("pos", tags) for tags in run] for run in (worse, better))
    scores = compare_tags(gold, a, b, task="pos")
    # Unpaired, the interval would reach 10 points either way.
    assert scores["overall"]["accuracy"] == approx(0.25)
    assert scores["overall"]["accuracy_ci"] == approx([0.25, 0.25], abs=0.02)
    assert scores["confusion"]["overall"]["C"] == {"B": -50, "C": 50}


def test_predictions_are_matched_by_id_in_any_order():
    gold = [sentence("pos", "A", name="x"), sentence("pos", "B", name="y")]
    assert score_tags(gold, gold[::-1], task="pos")["overall"]["accuracy"] == 1


def test_predictions_for_other_items_are_refused():
    gold = [sentence("pos", "A B", name="s7")]
    with pytest.raises(
        InputError, match="sentence s7: token 2 is 'w' in the gold data but missing"
    ):
        score_tags(gold, [sentence("pos", "A")], task="pos")
    with pytest.raises(InputError, match="1 gold items but 0 predictions; none has the id 's7'"):
        score_tags(gold, [], task="pos")
    with pytest.raises(InputError, match="place of pair a has the id b"):
        score_pairs([Pair("a", "p", "h", E)], [Verdict("b", E)])


def test_gold_without_languages_is_scored_with_a_warning():
    gold = [Sentence("1", ("w",), pos=("A",))]
    with pytest.warns(InputWarning, match="no language ids"):
        assert score_tags(gold, gold, task="pos")["switch"] == {}


def corpora(task, *labels):
    token = st.tuples(*[st.sampled_from(x) for x in (labels, labels, ["en", "hi", "other"])])

    def build(rows):
        columns = [list(zip(*row, strict=True)) for row in rows]
        gold = [sentence(task, tags, " ".join(lang)) for tags, _, lang in columns]
        return gold, [list(tags) for _, tags, _ in columns]

    return st.lists(st.lists(token, min_size=1, max_size=8), min_size=1, max_size=6).map(build)


def quickly_scored(gold, predicted, task):
    truth, places = [s.labels(task) for s in gold], slices_for(gold, "skip-neutral")
    return summarize(
        tag_figures(TagCounts(truth, predicted, places, entities=task == "ner"), full=True),
        resamples=2,
    )


@given(corpora("pos", "NOUN", "VERB", "X", "PART_NEG"))
def test_tag_scores_equal_scikit_learns(case):
    gold, predicted = case
    scores = quickly_scored(gold, predicted, "pos")
    truth, tags = [t for s in gold for t in s.pos], [t for row in predicted for t in row]
    assert scores["overall"]["accuracy"] == approx(accuracy_score(truth, tags))
    expected = f1_score(truth, tags, labels=sorted(set(truth)), average="macro")
    assert scores["overall"]["f1"] == approx(expected)
    labels = sorted(set(truth))
    for name, measure in (("f1", f1_score), ("accuracy", recall_score)):
        each = measure(truth, tags, labels=labels, average=None)
        assert [scores["by_tag"]["overall"][tag][name] for tag in labels] == approx(list(each))
    every = ["NOUN", "VERB", "X", "PART_NEG"]
    counts = [[scores["confusion"]["overall"].get(a, {}).get(b, 0) for b in every] for a in every]
    assert counts == confusion_matrix(truth, tags, labels=every).tolist()


@pytest.mark.parametrize(
    ("task", "labels"), [("pos", ["NOUN", "VERB"]), ("ner", ["O", "B-PER", "I-PER"])]
)
@given(data=st.data())
def test_each_breakdown_holds_every_item_once(task, labels, data):
    scores = quickly_scored(*data.draw(corpora(task, *labels)), task)
    size = "entities" if task == "ner" else "n"
    for key in ("by_language", "by_distance", "by_mixing"):
        assert sum(part["n"] for part in scores[key].values()) == scores["overall"][size]


@given(corpora("ner", "O", "B-PER", "I-PER", "B-LOC", "I-LOC"))
def test_entity_scores_equal_seqevals(case):
    gold, predicted = case
    scores = quickly_scored(gold, predicted, "ner")
    truth = [list(s.ner) for s in gold]
    for name, mode in (("f1", {}), ("f1_strict", {"mode": "strict", "scheme": IOB2})):
        if scores["overall"][name] is not None:
            expected = entity_f1(truth, predicted, zero_division=0, **mode)
            assert scores["overall"][name] == approx(expected)
    for kind, part in scores["by_tag"]["overall"].items():
        theirs = classification_report(truth, predicted, output_dict=True, zero_division=0)[kind]
        assert (part["n"], part["f1"]) == (theirs["support"], approx(theirs["f1-score"]))
