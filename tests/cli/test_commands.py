import json
import shutil
import subprocess
import sys
import tomllib

import pytest

import cscore
from cscore.cli import workbench
from cscore.files import read_yaml


@pytest.mark.parametrize("task", ["pos", "ner", "lid"])
def test_train_tag_and_score(run, root, tmp_path, task):
    data, model, out = root / "data/sample/tagged.conll", tmp_path / "m", tmp_path / "p.jsonl"
    run("train", data, "--task", task, "--model", "crf", "--out", model, "--set", "iterations=30")
    assert cscore.load_tagger(model).settings.iterations == 30
    run("tag", model, data, "--out", out)
    layers = {"id", "tokens", "lang", "pos", "ner", "confidence", "predicted_layers"}
    assert set(json.loads(out.read_text().split("\n")[0])) == layers
    scores = json.loads(run("score", data, out, "--task", task, "--json"))
    assert (scores["overall"]["n"], list(scores["switch"])) == (4190, ["en>hi", "hi>en"])
    assert scores["overall"]["f1"] > 0.95
    assert ("strict" in run("score", data, out, "--task", task)) == (task == "ner")


def test_train_entail_and_score(run, root, tmp_path, file):
    data = root / "data/sample/dialogues.jsonl"
    run("train", data, "--task", "nli", "--out", tmp_path / "m", "--set", "c=10")
    verdicts = file(run("entail", tmp_path / "m", data), "p.jsonl")
    overall = json.loads(run("score", data, verdicts, "--task", "nli", "--json"))["overall"]
    assert overall["n"] == 192
    assert overall["accuracy"] > 0.9


def test_one_typed_pair(run, models):
    out = run("entail", models / "nli", "--premise", "A : main aayi", "--hypothesis", "A aayi")
    assert set(json.loads(out)) == {"id", "label", "probability", "evidence"}


def test_lid_supplies_switch_points_for_gold_without_languages(run, models, file):
    gold, predicted = file("meeting NOUN\nhai AUX\n"), file("NOUN\nAUX\n", "tags.txt")
    out = run("score", gold, predicted, "--task", "pos", "--json", "--lid", models / "lid")
    assert json.loads(out)["switch"]["en>hi"]["n"] == 1


def test_tagging_standard_input_with_a_crf_imports_no_slow_library(models):
    script = (
        "import sys, atexit; from cscore.cli.app import main;"
        "slow = {'torch', 'scipy.sparse', 'scipy.special', 'pandas', 'pooch'};"
        "atexit.register(lambda: print(slow & {*sys.modules})); main()"
    )
    command = [sys.executable, "-c", script, "tag", models / "pos", "-", "--lid", models / "lid"]
    done = subprocess.run(
        command, input="meeting hai, कल!".encode(), capture_output=True, check=True
    )
    line, imported = done.stdout.decode().splitlines()
    assert json.loads(line)["tokens"] == ["meeting", "hai", ",", "कल", "!"]
    assert json.loads(line)["lang"][:3] == ["en", "hi", "other"]
    assert imported == "set()"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("tag pos absent.txt", "absent.txt: No such file"),
        ("tag . gold.jsonl", "not a model folder"),
        ("tag hindi gold.jsonl", "Give a pair of languages such as hi-en"),
        ("inspect gold.jsonl --lid hindi", "--lid hindi names nothing"),
        ("adapt crf gold.jsonl --out new", "no encoder called 'crf'. Use minilm, bert"),
        ("tag nli gold.jsonl", "cscore entail"),
        ("tag pos gold.jsonl --out gold.jsonl", "is the input file"),
        ("tag pos gold.jsonl --out tags.xml", "ends in .jsonl"),
        ("tag pos gold.jsonl --lid pos", "cannot supply language ids"),
        ("entail nli --premise nli/README.md --hypothesis x", '"$(cat nli/README.md)"'),
        ("entail nli --premise x", "both --premise and --hypothesis"),
        ("train gold.jsonl --task pos --out new --set epochs=2", "epochs: unknown key"),
        ("train gold.jsonl --task pos --out new --set c1", "KEY=VALUE"),
        ("train gold.jsonl --task pos --out new --model ./pos", "Cannot load the encoder"),
        (
            "train gold.jsonl --task pos --out new --model dialogue",
            "a model for the task nli, not pos",
        ),
        ("train gold.jsonl --task ner --out new", "no ner labels"),
        ("train gold.jsonl --task pos --out .", "is the input folder"),
        ("score gold.jsonl short.conll --task pos", "short.conll does not match gold.jsonl"),
    ],
)
def test_bad_input_ends_with_status_2_and_one_message(run, models, monkeypatch, arguments, message):
    monkeypatch.chdir(models)
    (models / "gold.jsonl").write_text('{"tokens": ["a", "b"], "pos": ["X", "Y"]}')
    (models / "short.conll").write_text("a X\n")
    error = run(*arguments.split(), status=2)
    assert error.startswith("error: ")
    assert message in error
    assert not (models / "new").exists()


def test_inspect_reports_counts_and_what_reading_left_out(run, file):
    path = file("bugün\tTR\tADV\nTermin\tDE\tNOUN\n\nnot found\tOTHER\tNOUN\n", "a.txt")
    report = json.loads(run("inspect", path, "--json"))
    assert (report["sentences"], report["tokens"], report["switches"]) == (1, 2, {"tr>de": 1})
    assert ["missing sentences" in warning for warning in report["warnings"]] == [True]
    assert "tr>de 1" in run("inspect", path)


def test_inspect_tells_pairs_from_sentences_and_says_when_ids_are_predicted(run, root, models):
    assert (
        json.loads(run("inspect", root / "data/sample/dialogues.jsonl", "--json"))["pairs"] == 192
    )
    pool = root / "data/sample/pool.txt"
    report = json.loads(run("inspect", pool, "--json", "--lid", models / "lid"))
    assert (report["language_ids"], set(report["switches"])) == ("predicted", {"en>hi", "hi>en"})


def test_lid_may_name_a_corpus_of_the_catalogue(run, root, file, monkeypatch):
    monkeypatch.chdir(root)
    out = run("inspect", file("meeting hai", "a.txt"), "--json", "--lid", "sample_lid")
    assert json.loads(out)["switches"] == {"en>hi": 1}


def test_convert_goes_through_every_format_and_back(run, root, tmp_path, sentences):
    path = root / "data/sample/tagged.conll"
    for suffix in (".csv", ".conllu", ".jsonl", ".conll"):
        run("convert", path, path := tmp_path / f"a{suffix}")
    assert cscore.read_sentences(path) == sentences


def test_compare_gives_b_minus_a_for_any_kind_of_prediction_file(run, file):
    gold = file("ek\thi\tNUM\ncup\ten\tNOUN\n\n" * 10, "gold.conll")
    bare, table = (
        file("NUM\nX\n\n" * 10, "a.txt"),
        file("word,tag\n" + "ek,num\ncup,noun\n,\n" * 10, "b.csv"),
    )
    scores = json.loads(run("compare", gold, bare, table, "--task", "pos", "--json"))
    assert (scores["overall"]["accuracy"], scores["switch"]["hi>en"]["accuracy"]) == (0.5, 1)
    assert 0 < scores["switch"]["hi>en"]["accuracy_ci"][0] < 1  # ten sentences prove less
    assert "worse" in run("compare", gold, table, bare, "--task", "pos")


def test_a_leaderboard_file_follows_the_test_files_lines_and_spelling(run, file, tmp_path):
    file("Asha\tB-Per\naayi\tOther\nhai\tOther\n", "train.txt")
    test = file("Dev\tO\n \tO\ngaya\tO\n\nnot found\tO\n\nok\tO\n", "test.txt")
    predicted = file("Dev B-PER\ngaya O\n\nok O\n", "p.conll")
    run("leaderboard", test, predicted, "--task", "ner", "--out", tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text() == "B-Per\nOther\nOther\n\nnot found\n\nOther"
    short = file("Dev B-PER\ngaya O\n", "p.conll")
    arguments = ("--task", "ner", "--out", tmp_path / "out.txt")
    assert "sentence 3 has no prediction" in run("leaderboard", test, short, *arguments, status=2)


def test_an_entailment_submission_can_be_scored_again(run, root, models, file, tmp_path):
    data, out = root / "data/sample/dialogues.jsonl", tmp_path / "out.txt"
    verdicts = file(run("entail", models / "nli", data), "p.jsonl")
    run("leaderboard", data, verdicts, "--task", "nli", "--out", out)
    assert set(out.read_text().split("\n")) == {"entailment", "contradiction"}
    same = json.loads(run("compare", data, verdicts, out, "--task", "nli", "--json"))["overall"]
    assert (same["n"], same["accuracy"]) == (192, 0)


def test_the_version_is_that_of_the_package(run, root):
    project = tomllib.loads((root / "pyproject.toml").read_text())["project"]
    assert run("--version") == f"cscore {project['version']}\n"


@pytest.mark.parametrize("command", ["tag hi-en", "transliterate --to native hi-en"])
@pytest.mark.parametrize("text", ["kal meeting hai", "kal meeting hai " * 40])
def test_a_text_in_place_of_a_file_gets_the_command_to_type(run, command, text):
    assert f'echo "TEXT" | cscore {command} -' in run(*command.split(), text, status=2)


def test_a_new_workspace_runs_the_sample_whatever_the_checkout_runs(run, tmp_path, monkeypatch):
    run("init", home := tmp_path / "home")
    shutil.copytree(workbench.HOME / "pipeline", home / "pipeline")
    profiles, params = read_yaml(home / "pipeline/profiles.yaml"), read_yaml(home / "params.yaml")
    (home / "params.yaml").write_text(json.dumps(params | {"runs": profiles["quick"]}))
    monkeypatch.setattr(workbench, "HOME", home)
    run("init", tmp_path / "lab")
    assert read_yaml(tmp_path / "lab/params.yaml") == params | {"runs": profiles["sample"]}
