"""A kind of model in a user's file works as any other, and is imported only where they name it."""

import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import cscore
from cscore import InputError
from cscore.models import teaching
from cscore.models.kind import Training
from cscore.models.presets import settings_for
from cscore.tasks.tagging import POS
from pipeline import layout
from pipeline.params import load_code_of, parse_params
from pipeline.plans import plans
from tests.stages import named_runs

pytestmark = pytest.mark.filterwarnings("ignore::cscore.errors.InputWarning")


def command(*arguments):
    program = "from cscore.cli.app import main; main()"
    return subprocess.run(
        [sys.executable, "-c", program, *arguments], text=True, capture_output=True
    )


def test_a_folder_loads_with_its_file_and_never_imports_one(lookup_file, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.conll").write_text("kal ADV\n\nkal ADV\n\nkal NOUN\nja VERB\n")
    train = "train words.conll --task pos --model lookup --code mine.py --out model"
    assert command(*train.split()).returncode == 0
    tagged = command("tag", "model", "words.conll", "--code", "mine.py").stdout
    assert json.loads(tagged.splitlines()[-1])["pos"] == ["ADV", "VERB"]

    monkeypatch.syspath_prepend(tmp_path)
    for name in ("mine.py", "lookup.py", "model/lookup.py"):
        Path(name).write_text("open('imported', 'w').close()")
    manifest = json.loads(Path("model/cscore.json").read_text())
    for kind in ("lookup", "mine", "mine.py", "model/lookup.py"):
        manifest["settings"] |= {"kind": kind, "code": "mine.py"}
        Path("model/cscore.json").write_text(json.dumps(manifest | {"code": "mine.py"}))
        with pytest.raises(InputError, match=r"give its file with --code FILE\.py"):
            cscore.load_tagger("model")
    assert not Path("imported").exists()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("KIND =", "OTHER =", "defines no KIND"),
        ('"lookup"', '"crf"', "there is a model named crf already"),
        ('"lookup"', '"best"', "there is a model named best already"),
        (' = "lookup"', "", "its settings need a name"),
    ],
)
def test_a_file_without_a_usable_kind_is_refused(lookup_file, old, new, message):
    lookup_file.write_text(lookup_file.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        cscore.load_code(lookup_file)


def test_it_has_seeds_transfer_and_self_training_in_worker_processes(run, lookup_file, sentences):
    copies = [
        replace(s, tokens=s.tokens[::-1], lang=s.lang[::-1], pos=s.pos[::-1]) for s in sentences
    ]
    cscore.write_records("data/own/reversed.jsonl", copies)
    cscore.load_code("mine.py")
    lookup = {"corpus": "sample_pos", "model": "lookup", "folds": 2}
    seeded, moved, taught = run(
        {
            "benchmark": {"seeded": lookup | {"seeds": 2, "settings": {"unknown": "VERB"}}},
            "transfer": {"moved": lookup | {"train": "reversed"}},
            "selftrain": {"taught": lookup | {"pool": "sample_pool", "recipe": "small"}},
        },
        {},
        code="mine.py",
        corpora={"reversed": {"task": "pos", "path": "data/own/reversed.jsonl"}},
    )
    assert seeded.settings == {"kind": "lookup", "unknown": "VERB"}
    assert [*seeded.by_seed["overall"]] == ["13", "14"]
    assert 0.6 < seeded.dev["overall"]["accuracy"] < 0.95
    assert moved.scores["overall"]["accuracy"] > 0.6
    assert taught.selftrain["folds"][1]["plain"]["rounds"][1]["added"] == 20


def test_an_edit_to_the_file_changes_the_plans_of_its_runs_alone(raw, lookup_file, monkeypatch):
    def planned():
        load_code_of(raw)
        return plans(parse_params(raw))

    monkeypatch.chdir(lookup_file.parent)
    raw |= {
        "code": ["mine.py"],
        "runs": {"benchmark": named_runs("enhi_lid-crf", "enhi_tw_pos-lookup")},
    }
    before = planned()
    lookup_file.write_text(lookup_file.read_text() + "EDITED = 1\n")
    changed = [path for path, plan in planned().items() if plan != before[path]]
    assert changed == [layout.plan("benchmark", "enhi_tw_pos-lookup")]


def test_a_teachers_cached_labels_do_not_outlast_an_edit(lookup_file, sentences, public_data):
    def label_of_a_new_word(source):
        lookup_file.write_text(source)
        cscore.load_code(lookup_file)
        [labelled], _ = teaching.teacher_labels(
            lambda: cscore.train_tagger(sentences, task="pos", model="lookup"),
            settings_for("lookup", "pos"),
            Training(POS, sentences),
            [cscore.Sentence("1", ("zzyx",))],
        )
        return labelled.pos

    slow = lookup_file.read_text().replace("one_core=True", "one_core=False")
    assert label_of_a_new_word(slow) == ("NOUN",)
    assert label_of_a_new_word(slow.replace("self.settings.unknown", '"X"')) == ("X",)


def test_a_missing_file_is_named(raw):
    with pytest.raises(InputError, match=r"absent\.py: No such file"):
        load_code_of(raw | {"code": "absent.py"})
