"""What a release stored keeps opening. The files come from the sample, and are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest

import cscore
from cscore.data.prepared import read_corpus

FORMAT_1 = Path(__file__).parent / "format1"
WORDS = cscore.tokenize("Meeting postpone ho gayi hai, Nikhil ko bhi bata dena.")


@pytest.mark.parametrize(
    ("name", "tags"),
    [
        ("crf", "NOUN VERB VERB AUX AUX PUNCT PROPN ADP PART VERB AUX PUNCT"),
        ("encoder", "en hi hi hi hi other hi hi hi hi hi other"),
    ],
)
def test_a_stored_tagger_gives_the_tags_that_it_gave(name, tags):
    assert cscore.load_tagger(FORMAT_1 / name).tag([WORDS]) == [tags.split()]


def test_a_stored_entailment_model_gives_the_probability_that_it_gave():
    pair = cscore.Pair("1", "ASHA : main kal aayi", "ASHA nahi aayi")
    [verdict] = cscore.load_entailment(FORMAT_1 / "dialogue").predict([pair])
    assert (verdict.label, verdict.probability) == ("entailment", pytest.approx(0.9188238))


def test_a_stored_entailment_model_reads_numbers_and_ho_as_it_did():
    premise = "ASHA : main late ho gayi ## DEV : chaar baje aao"
    pair = cscore.Pair("1", premise, "ASHA late ho gayi 4 baje")
    [verdict] = cscore.load_entailment(FORMAT_1 / "dialogue").predict([pair])
    assert (verdict.label, verdict.probability) == ("contradiction", pytest.approx(0.8221741))


def test_a_stored_model_that_names_a_removed_setting_opens(tmp_path):
    folder = shutil.copytree(FORMAT_1 / "dialogue", tmp_path / "model")
    manifest = json.loads((folder / "cscore.json").read_text())
    manifest["settings"]["scenes"] = 400
    (folder / "cscore.json").write_text(json.dumps(manifest))
    pair = cscore.Pair("1", "ASHA : main kal aayi", "ASHA nahi aayi")
    assert cscore.load_entailment(folder).predict([pair])[0].probability == pytest.approx(0.9188238)


def test_a_stored_corpus_keeps_its_items_and_folds():
    assert read_corpus(FORMAT_1 / "corpus").checksum().startswith("21522b27092d0f33be3202232fae")


def test_stored_results_open(root):
    assert cscore.read_result(FORMAT_1 / "entailment-result.json").scores["overall"]["n"] == 192
    shipped = [cscore.read_result(path) for path in (root / "metrics/reference").rglob("*.json")]
    assert shipped
    assert not any(result.sample for result in shipped)
