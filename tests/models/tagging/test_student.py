import json
import subprocess
import sys
from functools import partial

import numpy as np
import pytest
import torch
from scipy.special import softmax

import cscore
from cscore import InputError, InputWarning, Sentence
from cscore.cli.app import main
from cscore.models import training
from cscore.models.presets import settings_for
from cscore.models.student.tagger import Student, feature_table, in_a_row
from cscore.models.student.training import Network, Shape, SoftExample, common_features, learn

pytestmark = pytest.mark.usefixtures("public_data")
LABELLED = [
    Sentence("1", ("ghar", "gaya"), pos=("NOUN", "VERB")),
    Sentence("2", ("kaam", "kiya"), pos=("NOUN", "VERB")),
]


def student(pool, dev=(), **settings):
    settings = {"pool": str(pool)} | settings
    return cscore.train_tagger(LABELLED, task="pos", model="student", dev=dev, settings=settings)


def test_it_learns_what_only_its_teacher_knows_and_no_missing_answer(chat_server, file):
    known = Sentence("", ("chalo", "bazaar"), pos=("VERB", "NOUN"))
    chat_server.learn("pos", [known])
    chat_server.script = lambda r: "no idea" if "zzz" in r["messages"][-1]["content"] else None
    assert cscore.train_tagger(LABELLED, task="pos").tag([known.tokens]) == [["NOUN", "VERB"]]
    with pytest.warns(InputWarning, match="gave no labels for 1 of 2"):
        model = student(
            file("chalo bazaar\nzzz zzz", "a.txt"), teacher="llm", **{"teacher.name": "x"}
        )
    taught, unknown = model.tag([known.tokens, ["zzz", "zzz"]])
    assert (taught, "NO_ANSWER" in unknown) == (["VERB", "NOUN"], False)


def test_its_pool_is_cleared_of_held_out_text(file):
    held = Sentence("3", ("kal", "subah", "milte", "hain"), pos=("NOUN", "NOUN", "VERB", "VERB"))
    with pytest.raises(InputError, match="holds no text beyond the labelled data"):
        student(file("kal subah milte hain\n", "a.txt"), [held], teacher="crf")


def test_a_teacher_is_trained_again_only_for_other_data_or_text(file, tiny_encoder, monkeypatch):
    kinds, real = [], training.fit
    monkeypatch.setattr(training, "fit", lambda t, own: kinds.append(own.kind) or real(t, own))
    teacher, pool = {"source": tiny_encoder, "epochs": 1}, file("chalo bazaar\nlo ji", "a.txt")
    for more in ({}, {"epochs": 2}, {"sentences": 1}, {"teacher.epochs": 2}):
        student(pool, teacher=teacher, **more)
    assert kinds == ["student", "encoder", "student", "student", "student", "encoder"]


def test_the_command_saves_a_model_that_tags_without_torch(file, tiny_encoder, tmp_path):
    cscore.write_records(tmp_path / "a.jsonl", LABELLED)
    pool, out = file("chalo bazaar\n", "pool.txt"), tmp_path / "model"
    command = f"train {tmp_path}/a.jsonl --dev {tmp_path}/dev.jsonl --task pos --model student"
    cscore.write_records(tmp_path / "dev.jsonl", [Sentence("3", ("aao",), pos=("VERB",))])
    with pytest.raises(SystemExit, match="0"):
        main(f"{command} --pool {pool} --out {out} --set teacher={tiny_encoder}".split())
    pool.unlink()
    assert json.loads((out / "cscore.json").read_text())["settings"]["teacher"]["epochs"] == 5
    program = (
        f"import cscore, sys; print(cscore.load_tagger({str(out)!r}).tag([['ghar', 'gaya']]), "
        "'torch' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed.strip() == "[['NOUN', 'VERB']] False"


def test_the_teacher_is_named_as_any_model_is():
    entries = {"mine": {"preset": "xlmr", "epochs": 2}, "student": {"pool": "enhi_phinc"}}
    assert settings_for("student", "pos", entries=entries).teacher == settings_for("best", "pos")
    assert settings_for("student", "pos", {"teacher": "mine"}, entries=entries).teacher.epochs == 2
    with pytest.raises(InputError, match=r"teacher\.epocs: unknown key; did you mean epochs"):
        settings_for("student", "pos", {"teacher": {"epocs": 2}}, entries=entries)
    with pytest.raises(InputError, match="pool: is missing"):
        settings_for("student", "pos")


def test_it_reads_several_pools_and_refuses_one_of_pairs(file, capsys):
    pools = [str(file("chalo bazaar\nlo ji", "a.txt")), str(file("lo ji\naao yahan", "b.txt"))]
    settings = {"teacher": "crf", "pool": pools}
    cscore.train_tagger(LABELLED, task="pos", model="student", settings=settings)
    assert "learns from 2 + 3 sentences" in capsys.readouterr().err
    with pytest.raises(InputError, match="csnli: holds pairs"):
        student("csnli", teacher="crf")


def test_it_learns_its_teachers_doubt():
    doubtful = SoftExample(["kal"], np.float32([[0.7, 0.3]]))
    examples = [doubtful, SoftExample(["aao"], np.float32([[0, 1]]))] * 16
    features = common_features(example.words for example in examples)
    weights = learn(examples, features_of(features), 200, 1, Shape([2]))
    [logits] = as_student(features, weights).logits([["kal"]])
    assert softmax(logits[0]) == pytest.approx([0.7, 0.3], abs=0.05)


def test_numpy_computes_what_torch_does(sentences):
    words = [sentence.tokens for sentence in sentences[:40]]
    features, (types, row) = common_features(words[:30]), in_a_row(words)
    torch.manual_seed(0)
    network = Network(len(features), Shape([2])).eval()
    model = as_student(features, network.arrays())
    wanted = network(features_of(features)(types), torch.from_numpy(row)).detach().numpy()
    assert wanted.std() > 0.2
    assert np.concatenate(model.logits(words)) == pytest.approx(wanted, abs=0.02)
    assert [logits.shape for logits in model.logits([[], []])] == [(0, 2), (0, 2)]


def features_of(features):
    return partial(feature_table, numbers={name: i for i, name in enumerate(features)})


def as_student(features, weights):
    settings = settings_for("student", "pos", {"pool": "enhi_phinc"})
    return Student("pos", settings, ["A", "B"], features, weights)
