"""`score`, `compare` and `leaderboard` find the predictions and match them to the gold items."""

import json
import unicodedata

import pytest

import cscore
from cscore import Pair, Sentence, Verdict
from cscore.data.prepared import Corpus, CorpusInfo, write_corpus
from cscore.data.splits import Fold

E, C = "entailment", "contradiction"
# Two of four tags are right.
TAGS = "sentence,token,lang,{},{}\n1,kal,hi,NOUN,ADV\n1,office,en,NOUN,NOUN\n"
TAGS += "1,jaana,hi,VERB,VERB\n1,hai,hi,AUX,VERB\n"
# One of two labels is right.
BOTH = f"premise,hypothesis,{{}},{{}}\nA : chai do,chai,{E},{E}\nB : nahi,aayega,{C},{E}\n"
PAIRS = f"premise,hypothesis,label\nA : chai do,chai,{E}\nB : nahi,aayega,{C}\n"
REORDERED = f"premise,hypothesis,prediction\nB : nahi,aayega,{C}\nA : chai do,chai,{E}\n"
ENTITIES = "Raj\tother\t{}\nDelhi\tother\t{}\ngaya\thi\t{}\n"
USUAL_NAMES = [
    ("y_true", "y_pred"),
    ("gold", "guess"),
    ("label", "system"),
    ("gold_label", "output"),
    ("reference", "label"),
    ("label", "predictedLabel"),
    ("label", "bert_pred"),
    ("gold", "bert"),
]


@pytest.fixture
def scored(run):
    def call(*arguments, task, command="score"):
        return json.loads(run(command, *arguments, "--task", task, "--json"))

    return call


@pytest.mark.parametrize("names", [("pos", "y_pred"), *USUAL_NAMES])
@pytest.mark.parametrize("copy", ["a.csv", "b.csv"])
def test_guesses_are_scored_against_the_gold_tags_beside_them(scored, file, names, copy):
    gold, guesses = (file(TAGS.format(*names), name) for name in ("a.csv", copy))
    assert scored(gold, guesses, task="pos")["overall"]["accuracy"] == 0.5


def test_other_boundaries_are_aligned_and_a_missing_item_may_be_wrong(run, scored, file):
    gold = file("can't\ten\tAUX\njao\thi\tVERB\n\nkal\thi\tADV\nok\ten\tINTJ\n", "gold.conll")
    guesses = file("ca\tAUX\nn't\tPART\njao\tVERB\n")
    assert "--missing wrong" in run("score", gold, guesses, "--task", "pos", status=2)
    overall = scored(gold, guesses, "--missing", "wrong", task="pos")["overall"]
    assert (overall["n"], overall["accuracy"]) == (4, 0.5)
    printed = run("score", gold, guesses, "--task", "pos", "--missing", "wrong")
    assert "counted as wrong: 1." in printed
    assert "other word boundaries: 1, aligned at 1 gold tokens." in printed


@pytest.mark.parametrize("names", USUAL_NAMES)
def test_guesses_are_scored_against_the_gold_labels_of_pairs(scored, file, names):
    path = file(BOTH.format(*names), "a.csv")
    assert scored(path, path, task="nli")["overall"]["accuracy"] == 0.5


def test_guesses_may_stand_before_the_gold_labels(scored, file):
    path = file(BOTH.format("prediction", "label") + f"C : haan,gaya,{E},{C}\n", "a.csv")
    assert scored(path, path, task="nli")["overall"]["accuracy"] == pytest.approx(1 / 3)
    path = file("token,lang,y_pred,y_true\nRaj,hi,B-PER,B-PER\nDev,hi,O,B-PER\n", "b.csv")
    overall = scored(path, path, task="ner")["overall"]
    assert (overall["entities"], overall["f1"]) == (2, pytest.approx(2 / 3))


@pytest.mark.parametrize("columns", ["pos=pos", "sentence,token,lang,pos,_"])
def test_no_option_has_gold_scored_against_itself(run, scored, file, columns):
    path = file(TAGS.format("pos", "y_pred"), "a.csv")
    assert scored(path, path, "--columns", columns, task="pos")["overall"]["accuracy"] == 0.5
    for options in (["--pred-columns", columns], ["--columns", "pos=y_pred"]):
        assert "'pos', 'y_pred'" in run("score", path, path, "--task", "pos", *options, status=2)


def test_columns_that_no_name_tells_apart_need_a_choice(run, scored, file):
    path = file(TAGS.format("pos", "bert"), "a.csv")
    assert "'pos', 'bert'" in run("score", path, path, "--task", "pos", status=2)
    assert (
        scored(path, path, "--pred-columns", "pos=bert", task="pos")["overall"]["accuracy"] == 0.5
    )
    path = file(BOTH.format("label", "bert"), "b.csv")
    for options in ([], ["--pred-columns", "label=label"]):
        assert "'label', 'bert'" in run("score", path, path, "--task", "nli", *options, status=2)


def test_the_same_holds_without_a_header(run, scored, file):
    gold, copy = (file("kal hi NOUN VERB\njaana hi VERB VERB\n", n) for n in ("a.txt", "b.txt"))
    arguments = (gold, copy, "--columns", "token,lang,pos,_")
    assert "'pos', 'column4'" in run("score", *arguments, "--task", "pos", status=2)
    scores = scored(*arguments, "--pred-columns", "token,lang,_,pos", task="pos")
    assert scores["overall"]["accuracy"] == 0.5


def test_a_label_column_of_another_layer_is_neither_gold_nor_guess(scored, file):
    rows = "token,label,tag\nkal,hi,ADV\nmeeting,en,{}\n"
    scores = scored(file(rows.format("NOUN"), "a.csv"), file(rows.format("X"), "b.csv"), task="pos")
    assert (scores["overall"]["accuracy"], scores["switch"]["hi>en"]["accuracy"]) == (0.5, 0)


def test_the_gold_files_columns_count_for_predictions_where_they_fit(scored, file):
    gold = file(BOTH.format("Truth", "guess").replace("premise", "Scene"), "a.csv")
    columns = ("--columns", "premise=Scene,label=Truth")
    assert scored(gold, gold, *columns, task="nli")["overall"]["accuracy"] == 0.5
    assert scored(gold, file(REORDERED, "b.csv"), *columns, task="nli")["overall"]["accuracy"] == 1


def test_a_gold_file_without_guesses_is_no_prediction(run, file):
    path = file(ENTITIES.format("B-PER", "B-LOC", "O"))
    assert "is the gold file" in run("score", path, path, "--task", "ner", status=2)


def test_faultless_guesses_beside_the_gold_tags_are_scored(scored, file):
    path = file("token,lang,pos,guess\nkal,hi,ADV,ADV\nja,hi,VERB,VERB\n", "a.csv")
    assert scored(path, path, task="pos")["overall"]["accuracy"] == 1


def test_copied_language_ids_reach_no_score_and_no_leaderboard(run, models, file, tmp_path):
    file("kal\thi\nmeeting\ten\n", "train.txt")
    test, out = file("kal\thi\nmeeting\ten\n", "test.txt"), tmp_path / "tags.jsonl"
    run("tag", models / "pos", test, "--out", out)
    for command in (["score"], ["leaderboard", "--out", tmp_path / "out.txt"]):
        assert "copied" in run(*command, test, out, "--task", "lid", status=2)


def test_reordered_pairs_are_matched_on_their_texts(run, scored, file, tmp_path):
    gold, other, out = file(PAIRS, "a.csv"), file(REORDERED, "b.csv"), tmp_path / "out.txt"
    assert scored(gold, other, task="nli")["overall"]["accuracy"] == 1
    run("leaderboard", gold, other, "--task", "nli", "--out", out)
    assert out.read_text() == f"{E}\n{C}"
    assert scored(gold, out, other, task="nli", command="compare")["overall"]["accuracy"] == 0


def test_a_leaderboard_takes_sentences_in_any_order_and_unicode_form(run, file, tmp_path):
    file("a\tADV\nb\tNOUN\n", "train.txt")
    test, out = file("mañana\tX\n\nchai\tX\n", "test.txt"), tmp_path / "out.txt"
    other = file(unicodedata.normalize("NFD", "chai LABEL_0\n\nmañana ADV\n"))
    run("leaderboard", test, other, "--task", "pos", "--out", out, "--labels", "LABEL_0=NOUN")
    assert out.read_text() == "ADV\n\nNOUN"


@pytest.mark.parametrize(
    ("task", "gold", "predicted", "names", "labels"),
    [
        ("ner", "B-PER B-LOC O", "B-PERSON B-LOC O", ["'PERSON'", "'PER'"], "PERSON=PER"),
        ("ner", "B-PER O O", "LABEL_1 O O", ["'LABEL_1'", "'B-PER'"], "LABEL_1=B-PER"),
        ("lid", "en hi other", "lang1 lang2 other", ["'lang1'", "'en'"], "lang1=en,lang2=hi"),
        ("pos", "NOUN NOUN VERB", "LABEL_0 LABEL_0 VERB", ["'LABEL_0'", "'NOUN'"], "LABEL_0=NOUN"),
        ("pos", "NOUN NOUN VERB", "NN NNP VB", ["'NN'", "'NOUN'"], "NN=NOUN,NNP=NOUN,VB=VERB"),
    ],
)
def test_other_label_names_are_refused_until_they_are_mapped(
    run, scored, file, task, gold, predicted, names, labels
):
    rows = "Raj\t{}\nDelhi\t{}\ngaya\t{}\n" if task == "lid" else ENTITIES
    paths = [
        file(rows.format(*own.split()), f"{i}.conll") for i, own in enumerate([gold, predicted])
    ]
    error = run("score", *paths, "--task", task, status=2)
    assert all(name in error for name in [*names, "--labels"])
    assert scored(*paths, "--labels", labels, task=task)["overall"]["f1"] == 1


def test_so_are_other_names_for_entailment(run, scored, file, tmp_path):
    paths = file(PAIRS, "a.csv"), file("LABEL_1\nLABEL_0\n", "b.txt")
    for command in (["score"], ["leaderboard", "--out", tmp_path / "out.txt"]):
        error = run(*command, *paths, "--task", "nli", status=2)
        assert all(name in error for name in ("'LABEL_0'", f"'{C}'", "--labels"))
    scores = scored(*paths, "--labels", f"LABEL_1={E},LABEL_0={C}", task="nli")
    assert scores["overall"]["accuracy"] == 1


def test_a_label_mapped_to_itself_is_an_error_like_any_other(scored, file):
    gold = file(ENTITIES.format("B-PER", "B-LOC", "O"), "a.conll")
    other = file(ENTITIES.format("B-PERSON", "B-LOC", "O"), "b.conll")
    assert scored(gold, other, "--labels", "PERSON=PERSON", task="ner")["overall"]["f1"] == 0.5


@pytest.fixture
def corpus(tmp_path):
    """Five folds of twenty sentences. Each fold has five conversations of four."""
    items = [Sentence(f"s{i}", (f"w{i}", "ja"), ("en", "hi"), ("NOUN", "VERB")) for i in range(100)]
    folds = [Fold([], [], list(range(number, 100, 5))) for number in range(5)]
    facts = {"credit": "", "licence": "", "sample": True, "language_ids": "gold"}
    info = CorpusInfo(name="own", task="pos", **facts)
    talks = [i % 5 * 5 + i // 20 for i in range(100)]
    write_corpus(Corpus(info, items, folds, talks), tmp_path / "own")
    return tmp_path / "own/items.jsonl", items, talks


def write_run(folder, predictions, folds):
    folder.mkdir()
    facts = {"format": 1, "kind": "benchmark", "corpus": "own", "model": "crf", "folds": folds}
    facts |= {"settings": {}, "seed": 1, "seconds": 1, "hardware": {}, "versions": {}}
    (folder / "run.json").write_text(json.dumps(facts))
    cscore.write_jsonl(folder / "test.jsonl", predictions)
    return folder / "test.jsonl"


def test_a_run_of_some_folds_is_scored_and_compared_on_those(run, scored, corpus, tmp_path):
    gold, items, _ = corpus
    one = write_run(tmp_path / "one", [s.with_labels("pos", ["VERB"] * 2) for s in items[::5]], 1)
    five = write_run(tmp_path / "five", [s for n in range(5) for s in items[n::5]], 5)
    assert "Scored 20 of 100 sentences" in run("score", gold, one, "--task", "pos")
    scores = scored(gold, one, five, task="pos", command="compare")
    assert (scores["overall"]["n"], scores["overall"]["accuracy"]) == (40, 0.5)
    assert scores["items"] == {"gold": 100, "scored": 20}
    cscore.write_jsonl(copy := tmp_path / "copy.jsonl", items)
    assert scored(copy, one, task="pos")["overall"]["accuracy"] == 0.5


def test_any_other_gap_needs_the_option(run, scored, corpus, tmp_path):
    gold, items, _ = corpus
    cscore.write_jsonl(copy := tmp_path / "copy.jsonl", items)
    cscore.write_jsonl(loose := tmp_path / "loose.jsonl", items[::5])
    cut, short = write_run(tmp_path / "a", items[5::5], 1), write_run(tmp_path / "b", items[1:], 5)
    for paths, count in (((gold, cut), 19), ((copy, short), 99), ((copy, loose), 20)):
        assert "--partial" in run("score", *paths, "--task", "pos", status=2)
        assert scored(*paths, "--partial", task="pos")["items"]["scored"] == count


def test_a_prepared_corpus_is_resampled_by_conversation(scored, corpus, tmp_path):
    gold, items, _ = corpus
    # One sentence of each conversation has a wrong tag, so every resample scores 7 in 8.
    guesses = [s.with_labels("pos", ["VERB"] * 2) if i % 20 < 5 else s for i, s in enumerate(items)]
    by_talk = scored(gold, write_run(tmp_path / "a", guesses, 5), task="pos")["overall"]
    gold.with_name("conversations.json").write_text(json.dumps([i % 20 for i in range(100)]))
    lumped = scored(gold, tmp_path / "a/test.jsonl", task="pos")["overall"]
    assert by_talk["accuracy"] == lumped["accuracy"] == 7 / 8
    assert lumped["accuracy_ci"][0] < by_talk["accuracy_ci"][0] - 0.04


def test_test_items_that_are_in_the_training_file_are_counted(run, scored, file, tmp_path):
    gold = file("mañana es ADV\n\nchai hi NOUN\n\nja hi VERB\n", "a.conll")
    train = file(unicodedata.normalize("NFD", "Mañana es ADV\n\nja hi VERB\n\ndo hi NOUN\n"))
    arguments = (gold, file("ADV\n\nADV\n\nVERB\n", "b.txt"), "--train", train)
    assert scored(*arguments, task="pos")["items"]["in_train"] == 2
    assert "training file: 2 of 3" in run("score", *arguments, "--task", "pos")
    seen = [Pair("x", "A : chai do", "chai", E), Pair("y", "B : nahi", "nahi aayega", E)]
    cscore.write_jsonl(train := tmp_path / "train.jsonl", seen)
    cscore.write_jsonl(other := tmp_path / "b.jsonl", [Verdict(None, E)] * 2)
    arguments = (file(PAIRS, "a.csv"), other, other, "--train", train)
    assert scored(*arguments, task="nli", command="compare")["items"]["in_train"] == 1
