import random
import unicodedata
from dataclasses import replace

import pytest

from cscore import InputError, Pair, Sentence, Verdict, compare_tags, score_pairs, score_tags

E, C = "entailment", "contradiction"
PAIRS = [Pair("1", "A : do", "x", E), Pair("2", "A : do", "y", C), Pair("3", "B : na", "x", C)]


def sentence(name, tokens, tags, task="pos"):
    words = tuple(tokens.split())
    return Sentence(str(name), words, ("en",) * len(words)).with_labels(task, tags.split())


def accuracy(gold, predicted, task="pos", **options):
    return score_tags(gold, predicted, task=task, **options)["overall"]["accuracy"]


def test_copied_layers_are_refused_and_predicted_ones_scored():
    gold = [sentence(1, "a b", "NOUN VERB")]
    tagged = [replace(gold[0], predicted=("pos",))]
    assert accuracy(gold, tagged) == 1
    with pytest.raises(InputError, match="lang labels of sentence 1 were copied"):
        score_tags(gold, tagged, task="lid")
    with pytest.raises(InputError, match="copied"):
        compare_tags(gold, gold, tagged, task="lid")


def test_shuffled_sentences_without_ids_are_matched_on_their_tokens():
    rows = [(f"w{i % 7} ja", f"{'NOUN' if i % 7 else 'ADV'} VERB") for i in range(20)]
    shuffled = random.Random(1).sample(rows, 20)
    gold, other = ([sentence(n, *row) for n, row in enumerate(own, 1)] for own in (rows, shuffled))
    assert accuracy(gold, other) == 1
    assert score_tags(gold, other[:9], task="pos", partial=True)["overall"]["n"] == 18


def test_ids_tell_the_repeats_of_a_text_apart():
    gold = [sentence(1, "a", "NOUN"), sentence(2, "b", "ADV"), sentence(3, "a", "VERB")]
    assert accuracy(gold, gold[::-1]) == accuracy(gold, gold[2:], partial=True) == 1


def test_tokens_that_contradict_the_ids_are_refused():
    gold = [sentence("y", "a", "NOUN"), sentence("x", "b", "VERB")]
    with pytest.raises(InputError, match="sentence y: token 1 is 'a'"):
        accuracy(gold, [replace(gold[1], id="y"), replace(gold[0], id="x")])


def test_pairs_are_matched_on_texts_that_repeat():
    gold = [*PAIRS, replace(PAIRS[0], id="4")]
    verdicts = [Verdict(None, p.label, premise=p.premise, hypothesis=p.hypothesis) for p in gold]
    assert score_pairs(gold, verdicts[1:] + verdicts[:1])["overall"]["accuracy"] == 1


@pytest.mark.parametrize(
    "rows",
    [
        [("1", "A : do", "y"), ("2", "A : do", "x"), ("3", "B : na", "x")],
        [(None, "A : do", "x"), (None, "A : do", "x"), (None, "B : na", "x")],
        [(None, None, "y"), (None, None, "x"), (None, None, "x")],
    ],
)
def test_texts_that_contradict_the_ids_or_the_order_are_refused(rows):
    verdicts = [Verdict(name, E, premise=p, hypothesis=h) for name, p, h in rows]
    with pytest.raises(InputError, match="the hypothesis is"):
        score_pairs(PAIRS, verdicts)


def test_some_bare_labels_cannot_be_placed():
    with pytest.raises(InputError, match="neither ids nor texts"):
        score_pairs(PAIRS, [Verdict(None, E)], partial=True)


@pytest.mark.parametrize("form", ["NFD", "NFKC", "NFKD"])
def test_the_unicode_form_makes_no_difference(form):
    text = "mañana ज़रूर …"
    other = unicodedata.normalize(form, text)
    assert accuracy([sentence(1, text, "ADV ADV X")], [sentence(1, other, "ADV ADV X")]) == 1
    verdict = Verdict("1", E, premise=other, hypothesis=other)
    assert score_pairs([Pair("1", text, text, E)], [verdict])["overall"]["accuracy"] == 1


@pytest.mark.parametrize(
    ("task", "gold", "predicted", "right"),
    [
        ("ner", "B-PER B-LOC O O", "B-PRE B-LOC O O", 3),
        ("ner", "B-PER " * 6 + "O", "B-ORG " * 6 + "O", 1),
        ("ner", "B-PER B-LOC O O", "B-PER O B-GADGET O", 2),
        ("pos", "AUX " * 6 + "VERB", "VERB " * 7, 1),
        ("pos", "NOUN " * 30 + "INTJ", "NOUN " * 30 + "LABEL_3", 30),
        ("lid", "hi " * 6 + "en", "ur " * 6 + "en", 1),
    ],
)
def test_slips_and_poor_models_are_scored(task, gold, predicted, right):
    count = len(gold.split())
    truth, guess = ([sentence(1, "w " * count, tags, task)] for tags in (gold, predicted))
    assert accuracy(truth, guess, task) == pytest.approx(right / count)


def test_a_model_that_knows_neutral_is_scored():
    verdicts = [Verdict(None, label) for label in (E, "neutral", "neutral")]
    assert score_pairs(PAIRS, verdicts)["overall"]["accuracy"] == pytest.approx(1 / 3)


def test_one_label_under_another_name_is_refused_until_it_is_mapped():
    gold = [sentence(1, "w " * 25, "NOUN " * 20 + "PART " * 5)]
    other = [sentence(1, "w " * 25, "NOUN " * 20 + "PRT " * 5)]
    with pytest.raises(InputError, match="--labels PRT=PART"):
        accuracy(gold, other)
    assert accuracy(gold, other, labels={"PRT": "PART"}) == 1
    assert accuracy(gold, other, train=gold + other) == 0.8


@pytest.mark.parametrize(
    ("task", "gold", "tags", "pieces", "given", "moved"),
    [
        ("pos", "don't #kal jao", "AUX X VERB", "do n't # kal jao", "AUX PART X ADV VERB", 2),
        ("pos", "kal jao ! !", "ADV VERB X X", "kal jao !!", "ADV VERB X", 2),
        ("pos", "ab cd ef", "ADV ADV VERB", "abc def", "ADV VERB", 3),
        ("pos", "mañana ja", "ADV VERB", "man \u0303ana ja", "ADV X VERB", 1),
        ("lid", "meetingon mein", "en hi", "meeting on mein", "en hi hi", 1),
        ("ner", "New Delhi Dev", "B-LOC I-LOC B-PER", "NewDelhi Dev", "B-LOC B-PER", 2),
        ("ner", "Asha Dev's", "B-PER B-PER", "Asha Dev 's", "B-PER B-PER O", 1),
    ],
)
def test_a_token_takes_the_label_of_its_first_piece(task, gold, tags, pieces, given, moved):
    truth, guess = [sentence(1, gold, tags, task)], [sentence(1, pieces, given, task)]
    scores = score_tags(truth, guess, task=task)
    assert (scores["overall"]["n"], scores["overall"]["accuracy"]) == (len(gold.split()), 1)
    assert scores["items"] == {"gold": 1, "scored": 1, "aligned": 1, "aligned_tokens": moved}


def test_white_space_is_no_piece():
    guess = Sentence("1", ("kal", " ", "ja o"), pos=("ADV", "SPACE", "VERB"))
    assert accuracy([sentence(1, "kal ja o", "ADV VERB VERB")], [guess]) == 1


def test_the_same_words_are_matched_before_the_same_characters():
    rows = [("a b", "ADV VERB"), ("ab", "NOUN"), ("cd e", "X ADV")]
    gold = [sentence(n, *row) for n, row in enumerate(rows, 1)]
    rows = [rows[1], ("c d e", "X NOUN ADV"), rows[0]]
    assert accuracy(gold, [sentence(n, *row) for n, row in enumerate(rows, 1)]) == 1


def test_other_characters_are_refused_where_they_differ():
    with pytest.raises(InputError, match="token 2 is 'jao' in the gold data but 'jaa'"):
        accuracy([sentence(1, "kal jao", "ADV VERB")], [sentence(1, "k al jaa", "ADV X VERB")])


def test_a_missing_item_is_wrong_on_request():
    gold = [sentence(n, f"w{n} ja", "B-PER O", "ner") for n in range(4)]
    with pytest.raises(InputError, match="--missing wrong"):
        score_tags(gold, gold[:1], task="ner")
    scores = score_tags(gold, gold[:1], task="ner", missing="wrong")
    assert (scores["overall"]["accuracy"], scores["overall"]["f1"]) == (2 / 8, 2 * 1 / (4 + 1))
    assert scores["items"] == {"gold": 4, "scored": 4, "missing": 3}
    gain = compare_tags(gold, gold[:1], gold[1:], task="ner", missing="wrong")
    assert gain["overall"]["accuracy"] == pytest.approx(3 / 4 - 1 / 4)
    verdicts = [Verdict("3", C)]
    assert score_pairs(PAIRS, verdicts, missing="wrong")["overall"]["accuracy"] == 1 / 3
    with pytest.raises(InputError, match="Use one of them"):
        score_pairs(PAIRS, verdicts, missing="wrong", partial=True)


def test_labels_are_renamed_before_an_entity_is_spread_over_the_gold_tokens():
    gold = [
        Sentence("1", ("New", "Delhi", "mein"), ("en", "hi", "hi"), ner=("B-LOC", "I-LOC", "O"))
    ]
    joined = [Sentence("1", ("NewDelhi", "mein"), ner=("LABEL_1", "LABEL_0"))]
    scores = score_tags(gold, joined, task="ner", labels={"LABEL_0": "O", "LABEL_1": "B-LOC"})
    assert scores["overall"]["f1"] == 1
