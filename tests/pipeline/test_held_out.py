"""What a cell is measured on, it never learnt from. The stages run here without DVC."""

import json
import random
import re
import shutil
from dataclasses import replace

import pytest
from pytest import approx

import cscore
from cscore import InputError, Pair, write_records
from cscore.cli.app import main as command
from cscore.data.prepared import read_corpus
from pipeline import layout
from tests.stages import named_runs


def tagging(corpus, model):
    return {"benchmark": named_runs(f"{corpus}-{model}")}


def entailing(corpus, *models):
    return {"entail": named_runs(*(f"{corpus}-{model}" for model in models))}


def own_corpus(task, **splits):
    for split, items in splits.items():
        write_records(f"data/own/{split}.jsonl", items)
    return {"mine": {"task": task} | {split: f"data/own/{split}.jsonl" for split in splits}}


def accuracy(tagger, sentences):
    tags = tagger.tag([s.tokens for s in sentences])
    right = [a == b for s, row in zip(sentences, tags) for a, b in zip(s.pos, row)]  # noqa: B905
    return sum(right) / len(right)


def test_a_crf_learns_from_train_alone_and_shows_dev_first(run, capsys):
    crf = {"kind": "crf", "folds": 1, "iterations": 15}
    [result] = run(tagging("sample_pos", "crf"), {"crf": crf})
    [fold] = read_corpus(layout.prepared("sample_pos")).folds(1)
    alone = cscore.train_tagger(fold.train, task="pos", settings={"iterations": 15})
    dev, test = accuracy(alone, fold.dev), accuracy(alone, fold.test)
    assert result.scores["overall"]["accuracy"] == approx(test)
    assert result.dev["overall"]["accuracy"] == approx(dev)

    summary = json.loads(layout.summary("benchmark", "sample_pos-crf").read_text())
    assert list(summary)[:2] == ["dev", "test"]
    assert summary["dev"]["accuracy"]["overall"] == round(dev, 4)
    printed = capsys.readouterr().err
    assert f"dev accuracy {100 * dev:.1f}" in printed
    assert f"accuracy {100 * test:.1f}" not in printed


@pytest.mark.filterwarnings("ignore::cscore.errors.InputWarning")
def test_self_training_has_the_dev_score_of_its_kept_round(run):
    cell = {"corpus": "sample_pos", "pool": "sample_pool", "model": "crf", "recipe": "small"}
    grid = {"selftrain": {"trial": cell}}
    [result] = run(grid, {"crf": {"kind": "crf", "folds": 1, "iterations": 5}})
    arm = result.selftrain["folds"][0]["biased"]
    assert result.dev["overall"]["accuracy"] == approx(arm["rounds"][arm["kept"]]["dev"])


def test_entailment_has_a_dev_score_and_is_compared_with_the_users_dialogue(run):
    models = {"dialogue": {"kind": "dialogue", "c": 1000, "folds": 2}}
    models["other"] = {"kind": "dialogue", "c": 0.001, "folds": 2}
    ours, other = run(entailing("sample_nli", "dialogue", "other"), models)
    gain = other.scores["overall"]["accuracy"] - ours.scores["overall"]["accuracy"]
    assert other.versus["dialogue"]["overall"]["accuracy"] == approx(gain)
    assert "dialogue" not in ours.versus

    right = []
    for fold in read_corpus(layout.prepared("sample_nli")).folds(2):
        model = cscore.train_entailment(fold.train, settings={"c": 1000})
        right += [
            v.label == p.label for v, p in zip(model.predict(fold.dev), fold.dev, strict=True)
        ]
    assert ours.dev["overall"]["accuracy"] == approx(sum(right) / len(right))


def test_test_sentences_in_the_train_file_teach_nothing_and_are_counted(run):
    rng = random.Random(1)
    noise = [
        cscore.Sentence(str(i), tuple(f"w{i}x{j}" for j in range(6)), ("hi",) * 6).with_labels(
            "pos", rng.choices("ABCD", k=6)
        )
        for i in range(80)
    ]
    corpora = own_corpus("pos", train=noise, dev=noise[20:35], test=noise[:30])
    [result] = run(tagging("mine", "crf"), {}, corpora=corpora)
    assert result.scores["overall"]["accuracy"] < 0.4
    assert result.protocol["overlap"] == {
        "test_items_repeated": 30,
        "cleared_from_train": 35,
        "cleared_from_dev": 10,
    }


def test_a_fixed_split_of_pairs_is_cleared_and_gets_a_dev_score(run, pairs):
    shouted = [replace(pair, hypothesis=pair.hypothesis.upper()) for pair in pairs[:8]]
    corpora = own_corpus("nli", train=pairs[:160], test=shouted + pairs[160:])
    models = {"dialogue": {"kind": "dialogue", "folds": 1}}
    [result] = run(entailing("mine", "dialogue"), models, corpora=corpora)
    assert result.protocol["overlap"]["cleared_from_train"] == 8
    assert result.dev["overall"]["n"] == 12  # three premises: a tenth of 132 pairs


def test_a_hypothesis_without_a_word_is_counted_out_and_moves_no_other(run, pairs):
    def folds_of(items):
        run({"audit": ["mine"]}, {}, corpora=own_corpus("nli", path=items))
        corpus = read_corpus(layout.prepared("mine"))
        return corpus.info, [{pair.id for pair in fold.test} for fold in corpus.folds()]

    info, folds = folds_of([Pair(pairs[0].id, pairs[0].premise, "''", "entailment"), *pairs[1:]])
    assert info.repairs == {"pairs whose hypothesis has no word left out": 1}
    assert info.splits == {"all": 191}
    assert folds == [ids - {pairs[0].id} for ids in folds_of(pairs)[1]]


@pytest.mark.filterwarnings("ignore:Dev labels that training lacks")
@pytest.mark.parametrize("maker", ["train", "adapt"])
def test_a_model_is_not_measured_on_what_its_source_learnt_from(
    run, sentences, tiny_encoder, maker
):
    plain = [s for s in sentences if "".join(s.tokens).isascii()]
    corpora = own_corpus("pos", train=plain[:30], dev=plain[30:40], test=plain[40:60])
    models = {"next": {"kind": "encoder", "source": "first", "epochs": 1}}

    def source_from(text):
        shutil.rmtree("first", ignore_errors=True)
        write_records("text.jsonl", text)
        arguments = {
            "train": f"train text.jsonl --task lid --model {tiny_encoder} --set epochs=1",
            "adapt": f"adapt {tiny_encoder} text.jsonl",
        }
        with pytest.raises(SystemExit, match="0"):
            command([*arguments[maker].split(), "--out", "first"])

    source_from(plain[40:45] + plain[100:120])
    [result] = run(tagging("mine", "next"), models, corpora=corpora)
    assert result.scores["overall"]["n"] == sum(len(s.tokens) for s in plain[45:60])
    assert result.protocol["overlap"]["seen_by_source"] == 5

    source_from(plain[40:60])
    with pytest.raises(InputError, match="first has learnt from most test items of mine"):
        run(tagging("mine", "next"), models, corpora=corpora)


def test_train_clears_its_data_of_dev_and_says_so(run, sentences, capsys):
    write_records("train.jsonl", sentences[:100])
    write_records("dev.jsonl", sentences[80:120])
    with pytest.raises(SystemExit, match="0"):
        command(["train", "train.jsonl", "--dev", "dev.jsonl", "--task", "pos", "--out", "model"])
    printed = capsys.readouterr().err
    clean = accuracy(cscore.train_tagger(sentences[:80], task="pos"), sentences[80:120])
    assert "20 of 40 dev items also stand in the training data" in printed
    assert f"dev accuracy: {100 * clean:.1f}" in printed


def test_training_data_with_one_label_is_refused(run, sentences):
    same = [s.with_labels("pos", ["X"] * len(s.tokens)) for s in sentences[:3]]
    with pytest.raises(InputError, match="every training label is 'X'"):
        cscore.train_tagger(same, task="pos")
    with pytest.raises(InputError, match="every training label is 'X'"):
        run({"audit": ["mine"]}, {}, corpora=own_corpus("pos", train=same, test=sentences[3:9]))


def test_the_pipelines_identifier_learns_the_classes_of_neutral_tokens(run):
    texts = [("Asha", f"w{i}", f"x{i}", "hai") for i in range(30)]
    named = [
        cscore.Sentence(str(i), text).with_labels("lid", ["ne", "en", "en", "hi"])
        for i, text in enumerate(texts)
    ]
    [result] = run(tagging("mine", "crf"), {}, corpora=own_corpus("lid", path=named))
    tagger = cscore.load_tagger(layout.model("benchmark", "mine-crf"))
    assert tagger.tag([texts[0]]) == [["ne", "en", "en", "hi"]]
    assert result.scores["overall"]["accuracy"] == 1


@pytest.mark.filterwarnings("ignore:The model has learnt next to nothing of the Devanagari")
def test_a_corpus_gets_language_ids_by_naming_its_pair(run, sentences):
    corpora = own_corpus("pos", path=[replace(sentence, lang=None) for sentence in sentences[:100]])
    corpora["mine"]["lid"] = "hi-en"
    [result] = run(tagging("mine", "crf"), {"crf": {"folds": 1, "iterations": 5}}, corpora=corpora)
    found = read_corpus(layout.prepared("mine")).items
    ids = [row for ours, gold in zip(found, sentences) for row in zip(ours.lang, gold.lang)]  # noqa: B905
    spoken = [ours == gold for ours, gold in ids if gold != "other"]
    assert sum(spoken) / len(spoken) > 0.9
    assert result.protocol["language_ids"]["scoring"] == "predicted"


@pytest.mark.filterwarnings("ignore::cscore.errors.InputWarning")
@pytest.mark.parametrize("kept", [0, 1])
def test_self_training_prints_its_verdict_on_dev(run, capsys, monkeypatch, kept):
    monkeypatch.setattr("cscore.experiments.trial.kept_round", lambda _: kept)
    trial = {"corpus": "sample_pos", "pool": "sample_pool", "model": "crf", "recipe": "small"}
    [result] = run({"selftrain": {"trial": trial}}, {"crf": {"folds": 1, "iterations": 5}})
    printed, [fold] = capsys.readouterr().err, result.selftrain["folds"]
    assert ("Self-training was not used" in printed) == (not kept)
    ours = fold["biased"]["rounds"][1]["dev"]
    controls = {
        "no": fold["biased"]["rounds"][0]["dev"],
        "plain": fold["plain"]["rounds"][1]["dev"],
    }
    for title, theirs in controls.items():
        gain = re.search(rf"On dev, against {title} self-training: overall (\S+) ", printed)
        assert (gain and float(gain[1])) == (
            approx(100 * (ours - theirs), abs=0.06) if kept else None
        )
