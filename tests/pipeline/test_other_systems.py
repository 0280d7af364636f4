"""Outside predictions and language models as runs of the pipeline."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

import cscore
from cscore import InputError, InputWarning, Sentence, Verdict
from cscore.cli.convert import folds
from cscore.data.prepared import read_corpus
from cscore.results.mistakes import read_answers
from cscore.results.pairing import paired
from pipeline import layout

OWN = Path("data/own")
LLM = {"kind": "llm", "name": "tiny"}
QUICK = {"preset": "crf", "iterations": 5}


@pytest.fixture
def cells(run):
    """Runs each of the models on a corpus."""

    def cells(corpus, corpora=None, **models):
        runs = {name: {"corpus": corpus, "model": name} for name in models}
        stage = "entail" if corpora else "benchmark"
        return run({stage: runs, "audit": [corpus]}, models, corpora=corpora)

    return cells


@pytest.fixture
def prepared(cells):
    def prepared(name, corpora=None):
        cells(name, corpora)
        return read_corpus(layout.prepared(name))

    return prepared


@pytest.fixture
def official(pairs, run):
    cscore.write_records(OWN / "train.jsonl", pairs[:-12])
    cscore.write_records(OWN / "test.jsonl", pairs[-12:])
    return {"mine": {"task": "nli", "train": f"{OWN}/train.jsonl", "test": f"{OWN}/test.jsonl"}}


def outside(name, **settings):
    return {"kind": "outside", "path": f"{OWN}/{name}", **settings}


def nouns(sentences):
    return [Sentence(s.id, s.tokens, pos=("NOUN",) * len(s.tokens)) for s in sentences]


def share_of_nouns(sentences):
    tags = [tag for sentence in sentences for tag in sentence.pos]
    return pytest.approx(tags.count("NOUN") / len(tags))


@pytest.mark.parametrize("form", ["jsonl", "conll", "conllu", "csv"])
def test_the_written_folds_are_the_pipelines_and_hide_the_test_labels(prepared, form):
    corpus = prepared("sample_pos")
    folds("sample_pos", Path("folds"), form)
    for number, fold in enumerate(corpus.folds(), start=1):
        train, dev, test = (
            cscore.read_sentences(f"folds/fold{number}-{part}.{form}")
            for part in ("train", "dev", "test")
        )
        assert (train, dev) == (fold.train, fold.dev)
        assert test == [Sentence(s.id, s.tokens) for s in fold.test]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["sample_pos", Path("data")], "is in use"),
        (["mine", Path("out")], "dvc repro prepare"),
        (["sample_pool", Path("out")], "has no folds"),
        (["sample_nli", Path("out"), "conll"], "has pairs"),
    ],
)
def test_folds_that_cannot_be_written_are_refused(run, arguments, message):
    with pytest.raises(InputError, match=message):
        folds(*arguments)
    assert not Path("out").exists()


def test_a_models_own_predictions_from_outside_get_its_scores(cells, prepared):
    folds("sample_pos", Path("folds"))
    for number in range(1, 6):
        train = cscore.read_sentences(f"folds/fold{number}-train.jsonl")
        tagger = cscore.train_tagger(train, task="pos", settings={"iterations": 5})
        for part in ("dev", "test"):
            items = cscore.read_sentences(f"folds/fold{number}-{part}.jsonl")
            cscore.write_records(OWN / f"theirs/fold{number}-{part}.conll", tagger.predict(items))
    ours, theirs = cells("sample_pos", ours=QUICK, theirs=outside("theirs"))
    assert (theirs.scores, theirs.dev) == (ours.scores, ours.dev)
    assert (ours.outside, theirs.outside, theirs.training) == (None, True, None)
    assert paired(ours, theirs)["overall"]["accuracy"] == 0
    assert [*layout.model("benchmark", "theirs").iterdir()] == []
    (OWN / "theirs/fold3-dev.conll").unlink()
    with pytest.raises(InputError, match="has 0 files named fold3-dev"):
        cells("sample_pos", theirs=outside("theirs"))
    [two] = cells("sample_pos", theirs=outside("theirs", folds=2))
    assert two.protocol["folds_run"] == 2


def test_one_file_in_any_order_and_split_otherwise_is_scored_and_browsed(cells, prepared):
    corpus = prepared("sample_pos")
    first, *rest = corpus.items
    glued = replace(first, tokens=("".join(first.tokens),), lang=None, pos=None, ner=None)
    blocks = ("".join(f"{t}\tNOUN\n" for t in s.tokens) for s in [*rest[::-1], glued])
    OWN.mkdir()
    (OWN / "all.conll").write_text("\n".join(blocks))
    whole, part = cells(
        "sample_pos", whole=outside("all.conll"), part=outside("all.conll", limit=9)
    )
    assert whole.scores["overall"]["accuracy"] == share_of_nouns(corpus.items)
    assert whole.answers == {"test": {"aligned": 1, "aligned_tokens": len(first.tokens)}}
    assert whole.dev is None
    assert part.scores["overall"]["accuracy"] == share_of_nouns(corpus.tested()[:9])
    folders = layout.prepared("sample_pos"), layout.predictions("benchmark", "whole")
    wrong = sum(tag != "NOUN" for sentence in corpus.items for tag in sentence.pos)
    assert len(read_answers(*folders, "adjacent").mistakes) == wrong


def test_a_missing_item_is_refused_or_wrong_and_never_left_out(cells, prepared):
    items = prepared("sample_pos").items
    cscore.write_records(OWN / "most.jsonl", nouns(items[3:]))
    with pytest.raises(InputError, match=r"most\.jsonl: has no prediction .* `missing: wrong`"):
        cells("sample_pos", most=outside("most.jsonl"))
    [result] = cells("sample_pos", most=outside("most.jsonl", missing="wrong"))
    right, size = sum(s.pos.count("NOUN") for s in items[3:]), sum(len(s.pos) for s in items)
    overall = result.scores["overall"]
    assert (overall["n"], overall["accuracy"]) == (size, pytest.approx(right / size))
    assert result.answers == {"test": {"missing": 3}}


def test_a_classifiers_other_label_names_are_refused_until_they_are_mapped(cells, prepared):
    items = prepared("sample_sentiment").items
    rows = [f"{item.id},LABEL_1\n" for item in items]
    OWN.mkdir()
    (OWN / "moods.csv").write_text("".join(["id,label\n", *rows]))
    with pytest.raises(InputError, match=r"moods\.csv: the predictions have 'LABEL_1'"):
        cells("sample_sentiment", moods=outside("moods.csv"))
    [result] = cells("sample_sentiment", moods=outside("moods.csv", labels={"LABEL_1": "POSITIVE"}))
    share = [item.label for item in items].count("positive") / len(items)
    assert 0 < result.scores["overall"]["accuracy"] == pytest.approx(share)


def test_verdicts_for_a_given_split_are_set_against_the_controls(cells, prepared, official):
    test = prepared("mine", official).tested()
    verdicts = [Verdict(pair.id, pair.label) for pair in test[3:]]
    cscore.write_jsonl(OWN / "said.jsonl", verdicts)
    [result] = cells("mine", official, said=outside("said.jsonl", missing="wrong"))
    assert result.scores["overall"]["accuracy"] == 9 / 12
    assert "dialogue" in result.versus and "calibration" not in result.entailment


def test_gold_is_not_taken_for_predictions(cells, official):
    with pytest.raises(InputError, match=r"models\.same\.path: .* is the corpus itself"):
        cells("mine", official, same=outside("test.jsonl"))
    folds("sample_pos", OWN / "folds")
    with pytest.raises(InputError, match=r"fold1-test\.jsonl"):
        cells("sample_pos", same=outside("folds"))


@pytest.mark.parametrize(
    ("model", "message"),
    [
        ({"kind": "outside", "path": "elsewhere.csv"}, "is outside data/own"),
        (outside("a.csv", seeds=2), "cannot be trained"),
        (outside("absent.csv"), "absent.csv: No such file"),
    ],
)
def test_an_unusable_outside_cell_is_refused(cells, model, message):
    with pytest.raises(InputError, match=message):
        cells("sample_pos", theirs=model)


def test_outside_predictions_are_no_model(sentences):
    with pytest.raises(InputError, match="no model to train"):
        cscore.train_tagger(sentences, task="pos", model="outside", settings={"path": "a.csv"})


def test_a_language_model_is_tested_on_the_first_items(cells, prepared, chat_server, capsys):
    corpus = prepared("sample_pos")
    [fold], first = corpus.folds(1), corpus.tested()[:10]
    chat_server.learn("pos", corpus.items)
    refused = json.dumps(first[0].tokens, ensure_ascii=False)
    chat_server.script = lambda request: request["messages"][-1]["content"] == refused and "No."
    with pytest.warns(InputWarning, match="no labels for 1 of 10"):
        llm, crf = cells("sample_pos", llm=LLM | {"limit": 10}, ours=QUICK | {"limit": 10})
    assert "20 dev and test items in all" in capsys.readouterr().err
    assert len(chat_server.requests) == 21
    size = sum(len(sentence.tokens) for sentence in first)
    assert llm.scores["overall"]["accuracy"] == pytest.approx(1 - len(first[0].tokens) / size)
    cost = {"requests": 10, "prompt_tokens": 1000, "completion_tokens": 70}
    second = {"asked_again": 1, "prompt_tokens": 1100, "completion_tokens": 77}
    assert llm.answers == {"test": cost | second | {"malformed": 1}, "dev": cost}
    assert (llm.protocol["limit"], llm.protocol["folds_run"], llm.training) == (10, 1, None)
    assert paired(crf, llm)["overall"]["n"] == size
    shown = {m["content"] for request in chat_server.requests for m in request["messages"][1:-1:2]}
    assert len(shown) == 8
    assert {tuple(json.loads(text)) for text in shown} <= {s.tokens for s in fold.train}


def test_a_limit_may_reach_into_a_later_fold(cells, prepared):
    corpus = prepared("sample_pos")
    limit = len(corpus.tested(1)) + 2
    [result] = cells("sample_pos", ours=QUICK | {"limit": limit})
    assert result.protocol["folds_run"] == 2
    assert result.scores["overall"]["n"] == sum(len(s.tokens) for s in corpus.tested()[:limit])


def test_a_language_model_judges_a_given_split(cells, prepared, official, chat_server):
    chat_server.learn("nli", prepared("mine", official).items)
    [result] = cells("mine", official, llm=LLM | {"folds": 1, "limit": 4})
    assert (result.scores["overall"]["n"], result.scores["overall"]["accuracy"]) == (4, 1)
    assert result.answers["test"]["requests"] == 4


def test_a_language_model_teaches_and_its_failures_do_not(run, chat_server):
    chat_server.script = lambda request: len(request["messages"][-1]["content"]) % 2 and "No."
    trial = {"corpus": "sample_pos", "pool": "sample_pool", "model": "ours", "recipe": "taught"}
    grid = {"selftrain": {"taught": trial}}
    recipe = {"rounds": 1, "sentences": 10, "annotator": "teacher", "annotator_data": "all"}
    models = {"ours": QUICK | {"limit": 20}, "teacher": LLM}
    with pytest.warns(InputWarning, match="marked NO_ANSWER"):
        [result] = run(grid, models, recipes={"taught": recipe})
    answers = result.selftrain["folds"][0]["biased"]["answers"]
    assert 0 < answers["malformed"] < answers["requests"] == 10 + 20  # the batch, and dev
    taught = layout.predictions("selftrain", "taught") / "biased-1.jsonl"
    assert "NO_ANSWER" not in taught.read_text()
