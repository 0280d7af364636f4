"""A setting either works or is refused."""

from pathlib import Path

import pytest

import cscore
from cscore import InputError
from pipeline import check
from pipeline.params import parse_params
from tests.stages import named_runs

GERMAN = "ich du wir und aber das ist nicht auch noch schon sehr"
TURKISH = "ben sen biz ve ama bu var yok çok şimdi sonra için"


@pytest.fixture
def turkish_german():
    words = [(w, "de", "NOUN") for w in GERMAN.split()] + [(w, "tr", "X") for w in TURKISH.split()]
    rows = ([*(words * 2)[n % 24 :][: 3 + n // 24], (f"w{n}", "tr", "X")] for n in range(96))
    return [cscore.Sentence(str(n), *zip(*row, strict=True)) for n, row in enumerate(rows)]


def test_seeds_are_refused_for_self_training(raw):
    raw["runs"]["selftrain"]["sample_pos_crf"]["seeds"] = 3
    with pytest.raises(InputError, match="seeds: self-training runs one seed"):
        parse_params(raw)


def test_a_transfer_cell_is_tested_on_its_folds(run, sentences):
    Path("data/own").mkdir()
    copies = [cscore.Sentence(s.id, s.tokens[::-1], s.lang[::-1], s.pos[::-1]) for s in sentences]
    cscore.write_records("data/own/reversed.jsonl", copies)
    cell = {"train": "reversed", "corpus": "sample_pos", "model": "crf"}
    [result] = run(
        {"transfer": {"move": cell}},
        {"crf": {"folds": 1, "iterations": 2}},
        corpora={"reversed": {"task": "pos", "path": "data/own/reversed.jsonl"}},
    )
    assert result.protocol["folds_run"] == 1


@pytest.mark.parametrize(
    "model", [{"kind": "outside", "path": "data/own/x"}, {"kind": "student", "pool": "data/own/x"}]
)
def test_a_missing_file_is_refused_before_any_stage(raw, model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data/own").mkdir(parents=True)
    raw["models"]["mine"] = model | ({"teacher": "crf"} if "pool" in model else {})
    raw["runs"] = {"benchmark": named_runs("sample_pos-mine")}
    with pytest.raises(InputError, match=r"models\.mine\..*data/own/x does not exist"):
        check.main(parse_params(raw))


def test_language_settings_are_refused_for_pairs(raw):
    raw["corpora"] = {"mine": {"task": "nli", "path": "data/own/pairs.csv", "lid": "hi-en"}}
    with pytest.raises(InputError, match="nli data takes no lid"):
        parse_params(raw)


def test_a_pool_in_other_languages_is_refused(run, turkish_german):
    Path("data/own").mkdir()
    cscore.write_records("data/own/trde.jsonl", turkish_german)
    cell = {"corpus": "trde", "pool": "sample_pool", "model": "crf", "recipe": "small"}
    with pytest.raises(InputError, match="sample_pool has next to none of the common"):
        run(
            {"selftrain": {"trial": cell}},
            {},
            corpora={"trde": {"task": "pos", "path": "data/own/trde.jsonl"}},
        )
    settings = {"teacher": "crf", "pool": "data/sample/pool.txt"}
    with pytest.raises(InputError, match="next to none of the training data's common"):
        cscore.train_tagger(turkish_german, task="pos", model="student", settings=settings)


@pytest.mark.parametrize(("pair", "text"), [("tr-de", None), ("hi-en", {"hi": "hindi.txt"})])
def test_a_quality_that_a_pair_lacks_is_refused(pair, text):
    with pytest.raises(InputError, match="has one quality"):
        cscore.load(pair, quality="best", text=text)


def test_a_result_says_which_labels_were_merged(run, root):
    Path("data/own").mkdir()
    text = (root / "data/sample/tagged.conll").read_text()
    Path("data/own/mine.conll").write_text(text.replace("\tother\t", "\tMIX_HI_EN\t", 7))
    [result] = run(
        {"benchmark": named_runs("mine-crf")},
        {"crf": {"iterations": 2}},
        corpora={"mine": {"task": "lid", "path": "data/own/mine.conll"}},
    )
    assert result.data["repairs"] == {"language labels 'mix_hi_en' counted as other": 7}
    assert result.scores["merged_labels"] == {"mix_hi_en": 7}
