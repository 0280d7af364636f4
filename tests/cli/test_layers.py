"""What `cscore tag` keeps of its input, and what it says that it predicted."""

import json

import pytest

import cscore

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
