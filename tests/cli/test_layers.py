"""What `cscore tag` keeps of its input, and what it says that it predicted."""

import csv
import json

import pytest

import cscore
from cscore.data.formats import sentences as reader

ENDINGS = [".jsonl", ".conll", ".conllu", ".csv"]
GOLD = "token\tlang\tpos\tner\nAsha\thi\tMINE\tB-PER\nmeeting\ten\tYOURS\tO\n"


@pytest.mark.parametrize("ending", ENDINGS)
def test_tagging_keeps_the_other_layers_and_names_its_own(run, models, file, tmp_path, ending):
    once, twice = tmp_path / f"once{ending}", tmp_path / f"twice{ending}"
    run("tag", models / "lid", file(GOLD), "--out", once)
    [first] = cscore.read_sentences(once)
    assert (first.pos, first.ner) == (("MINE", "YOURS"), ("B-PER", "O"))
    assert first.predicted == ("lang",)
    run("tag", models / "pos", once, "--out", twice)
    [second] = cscore.read_sentences(twice)
    assert (second.ner, second.predicted) == (("B-PER", "O"), ("lang", "pos"))


def test_only_the_language_ids_that_were_missing_count_as_predicted(run, models, file):
    given = file('{"tokens": ["kal"], "lang": ["hi"]}\n{"tokens": ["kal"]}\n', "in.jsonl")
    lines = run("tag", models / "pos", given, "--lid", models / "lid").splitlines()
    assert [json.loads(line)["predicted_layers"] for line in lines] == [["pos"], ["lang", "pos"]]


@pytest.mark.parametrize("ending", ENDINGS)
def test_tagging_keeps_unknown_keys(run, models, file, tmp_path, ending):
    row = {"tokens": ["kal", "party"], "speaker": "Asha", "gloss": ["tomorrow", "party"]}
    run("tag", models / "pos", file(json.dumps(row), "in.jsonl"), "--out", tmp_path / f"a{ending}")
    run("convert", tmp_path / f"a{ending}", tmp_path / "b.jsonl")
    assert json.loads((tmp_path / "b.jsonl").read_text()).items() >= row.items()


def test_a_key_that_first_comes_late_gets_a_column(run, models, file, tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "CHUNK_TOKENS", 1)
    rows = [{"a": "x", "b": "y"}, {"b": "z"}, {"late": "w"}]
    given = file("\n".join(json.dumps({"tokens": ["kal"]} | row) for row in rows), "in.jsonl")
    run("tag", models / "pos", given, "--out", tmp_path / "a.csv")
    with (tmp_path / "a.csv").open() as table:
        cells = [(row["a"], row["b"], row["late"]) for row in csv.DictReader(table)]
    assert cells == [("x", "y", ""), ("", "z", ""), ("", "", "w")]


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("name", ["in.txt", "in.jsonl", "in.conll"])
def test_an_empty_input_does_not_empty_the_output(run, models, file, name, ending):
    out = file("a day's work", f"out{ending}")
    assert "holds no data" in run("tag", models / "pos", file("\n", name), "--out", out, status=2)
    with pytest.raises(cscore.InputError, match="holds no data"):
        cscore.write_records(out, [])
    assert out.read_text() == "a day's work"


def test_an_earlier_models_guesses_are_not_scored_as_the_taggers(run, models, file, tmp_path):
    gold = file("token,pos,y_pred\nkal,ADV,X\nparty,NOUN,ADJ\n", "gold.csv")
    run("tag", models / "pos", gold, "--out", out := tmp_path / "tagged.jsonl")
    assert "'pos', 'y_pred'" in run("score", gold, out, "--task", "pos", status=2)


def test_verdicts_are_never_matched_by_position_to_other_pairs(run, models, file, tmp_path):
    rows = ["A : main aayi,A aayi,entailment", "B : main gaya,B nahi gaya,contradiction"]
    gold, turned = (
        file("\n".join(["premise,hypothesis,label", *own]), name)
        for own, name in ((rows, "gold.csv"), (rows[::-1], "turned.csv"))
    )
    run("entail", models / "nli", turned, "--out", out := tmp_path / "verdicts.jsonl")
    assert "does not match" in run("score", gold, out, "--task", "nli", status=2)
