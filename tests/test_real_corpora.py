"""Runs wherever there is a mirror of the public corpora."""

import json
import os
import warnings
from pathlib import Path

import pytest

from cscore import (
    inspect_corpus,
    read_pairs,
    read_result,
    read_sentences,
    score_pairs,
    score_tags,
    tokenize,
)
from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.data.duplicates import without_duplicates
from cscore.data.prepared import read_corpus
from cscore.experiments.cross_validation import cross_validate
from cscore.experiments.folds import Experiment
from cscore.files import read_yaml
from cscore.models.crf import CrfSettings
from cscore.models.entailment.regression import DialogueSettings
from cscore.tasks.entailment import NLI
from cscore.tasks.tagging import POS
from cscore.text.switch_points import count_switches
from cscore.text.turns import parse_turns
from pipeline import layout
from pipeline.params import parse_params
from pipeline.prepare import main as prepare_stage


@pytest.fixture(scope="module")
def mirror(root):
    mirror = root / (os.environ.get("CSCORE_MIRROR") or "../shared/corpora")
    if not mirror.is_dir():
        pytest.skip("no mirror of the corpora; set CSCORE_MIRROR")
    return mirror


@pytest.fixture(scope="module")
def corpus(mirror, tmp_path_factory):
    downloads = Downloads(tmp_path_factory.mktemp("downloads"), mirror)
    return lambda name: prepare(name, CATALOGUE[name], downloads)


REFERENCE = [*map(read_result, (Path(__file__).parents[1] / layout.REFERENCE).rglob("*.json"))]


@pytest.mark.parametrize("name", sorted({result.corpus for result in REFERENCE}))
@pytest.mark.filterwarnings("ignore::cscore.errors.InputWarning")  # of stray scripts
def test_reference_results_are_on_the_corpus_that_prepare_gives(
    root, mirror, name, tmp_path, monkeypatch
):
    monkeypatch.setenv("CSCORE_MIRROR", str(mirror))
    monkeypatch.chdir(tmp_path)
    prepare_stage(parse_params(read_yaml(root / "params.yaml") | {"runs": {"audit": [name]}}))
    stored = {result.data["sha256"] for result in REFERENCE if result.corpus == name}
    assert stored == {read_corpus(layout.prepared(name)).checksum()}


def test_the_scenes_hold_no_premise(corpus):
    premises = {pair.premise for pair in corpus("csnli_official").items}
    turns = {tuple(tokenize(turn.text)) for premise in premises for turn in parse_turns(premise)}
    scenes = [s.tokens for s in corpus("enhi_scenes").items if len(s.tokens) > 8]
    assert sum(tokens in turns for tokens in scenes) < len(scenes) / 100


# The manifest counts the rows of the scenes' files, and not their turns.
WHOLE = [n for n, s in CATALOGUE.items() if s.remote_files() and s.task != "nli"]


@pytest.mark.parametrize("name", [name for name in WHOLE if name != "enhi_scenes"])
def test_a_corpus_reads_to_the_counts_of_the_mirrors_manifest(mirror, corpus, name):
    if not (mirror / "manifest.json").is_file():
        pytest.skip("the mirror has no manifest")
    listed = {
        entry["sha256"]: entry for entry in json.loads((mirror / "manifest.json").read_text())
    }
    files = [listed[file.sha256] for file in CATALOGUE[name].remote_files()]
    files = [file for file in files if not file["id"].endswith("-labels")]
    read = corpus(name)
    left_out = read.info.repairs.get("sentences without a token left out", 0)
    assert len(read.items) + left_out == sum(f.get("sentences") or f["rows"] for f in files)
    if "tokens" in files[0]:
        blank = read.info.repairs.get("tokens that are only white space left out", 0)
        assert sum(len(s.tokens) for s in read.items) + blank == sum(f["tokens"] for f in files)


@pytest.mark.parametrize(
    ("name", "sentences", "tokens"),
    [("LID_EN_ES", 697, 8617), ("POS_EN_HI_FG/Romanized", 261, 4678)],
)
def test_gluecos_files_open_without_options(mirror, name, sentences, tokens):
    path = mirror / "rchinmay/GLUECoS/Data/Processed_Data" / name / "validation.txt"
    if not path.is_file():
        pytest.skip("the mirror has no copy of this file")
    read = read_sentences(path)
    assert (len(read), sum(len(sentence.lang) for sentence in read)) == (sentences, tokens)


@pytest.mark.parametrize("name", ["lid_en_es", "pos_en_hi_fg", "pos_en_hi_ud", "ner_en_es"])
def test_gluecos_folders_are_prepared_by_their_names(mirror, name, tmp_path):
    source = CATALOGUE[f"gluecos_{name}"]
    with warnings.catch_warnings(action="ignore"):  # of deleted tweets
        prepared = prepare(name, source, Downloads(tmp_path), mirror / "rchinmay")
    assert len({tag for s in prepared.tested() for tag in s.labels(source.task)}) > 2


def test_a_miami_conversation_stays_in_one_fold(corpus):
    folds = corpus("enes_miami_pos").folds()
    tested = [{sentence.id.partition("/")[0] for sentence in fold.test} for fold in folds]
    assert sum(map(len, tested)) == len(set().union(*tested)) == 56


def test_the_audit_sees_the_leak_and_the_masked_labels_of_gluecos_nli(mirror):
    folder = mirror / "rchinmay/GLUECoS/Data/Processed_Data/NLI_EN_HI"
    if not folder.is_dir():
        pytest.skip("the mirror has no copy of GLUECoS's NLI files")
    train = read_pairs(folder / "XNLI-MT-1.0/multinli/multinli.train.en.tsv")
    report = inspect_corpus({"train": train, "test": read_pairs(folder / "XNLI-1.0/xnli.test.tsv")})
    counts = {finding["kind"]: finding["count"] for finding in report["findings"]}
    assert (report["pairs"], counts["overlap"], counts["dummy_labels"]) == (1792 + 447, 447, 1)


def test_the_pos_tweets_have_their_known_counts(corpus):
    tweets = corpus("enhi_tw_pos")
    switches = {"en>hi": 1509, "hi>en": 1301}
    report = inspect_corpus(tweets.items)
    assert (report["sentences"], report["tokens"], report["switches"]) == (1489, 33010, switches)
    adjacent = count_switches((s.lang for s in tweets.items), "adjacent")
    assert adjacent == {"en>hi": 991, "hi>en": 798}


@pytest.mark.parametrize(
    "name", ["enhi_icon_pos", "enbn_icon_pos", "ente_icon_pos", "enes_miami_pos", "trde_sagt_pos"]
)
def test_the_audit_finds_icons_conventions_and_no_others(corpus, name):
    warnings = " ".join(inspect_corpus(corpus(name).parts())["warnings"])
    assert ("conventions" in warnings) == (name in ("enhi_icon_pos", "enbn_icon_pos"))
    assert ("78.2% of 5,082 tokens" in warnings) == (name == "ente_icon_pos")


def test_the_ner_tweets_overlap_the_pool(corpus):
    tweets, pool = corpus("enhi_tw_ner"), corpus("enhi_phinc")
    assert 1000 < len(tweets.items) - len(without_duplicates(tweets.items, of=pool.items)) < 1200


def test_the_crf_reaches_its_floor(corpus):
    folds = corpus("enhi_tw_pos").folds()
    predictions = cross_validate(folds, Experiment(POS, CrfSettings(), 13)).predictions["test"]
    gold = [sentence for fold in folds for sentence in fold.test]
    assert score_tags(gold, predictions, task="pos")["overall"]["accuracy"] >= 0.89


def test_dialogue_reaches_its_floor_on_unseen_premises(corpus):
    csnli = corpus("csnli")
    assert (len(csnli.items), len({pair.premise for pair in csnli.items})) == (1782, 398)
    folds = csnli.folds()
    for fold in folds:
        assert {p.premise for p in fold.test}.isdisjoint(p.premise for p in fold.train + fold.dev)
    trial = Experiment(NLI, DialogueSettings(), 13)
    predictions = cross_validate(folds, trial).predictions["test"]
    gold = [pair for fold in folds for pair in fold.test]
    assert score_pairs(gold, predictions)["overall"]["accuracy"] >= 0.61
