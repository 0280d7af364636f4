"""Columns that cscore does not know."""

import csv
import json

import pytest

import cscore
from cscore.catalogue.download import Downloads
from cscore.catalogue.preparation import prepare
from cscore.catalogue.sources import CorpusSource
from cscore.data.prepared import write_corpus

TREEBANK = """\
# sent_id = a1
# newdoc id = d
# text = al party!
# checked twice
1-2	al	_	_	_	_	_	_	_	_
1	a	a	ADP	P	_	3	case	_	Lang=es
2	el	el	DET	D	Gender=Masc|Number=Sing	3	det	_	Lang=es
2.1	va	ir	VERB	_	_	_	_	0:root	_
3	party	party	NOUN	N	_	0	root	2.1:obl	Lang=en|SpaceAfter=No|Odd

"""


def rows_of(path):
    with path.open(encoding="utf-8-sig") as table:
        return list(csv.DictReader(table))


@pytest.mark.parametrize("through", [".conllu", ".jsonl", ".csv"])
def test_a_treebank_comes_back_as_it_was(run, file, tmp_path, through):
    run("convert", file(TREEBANK, "in.conllu"), tmp_path / f"a{through}")
    run("convert", tmp_path / f"a{through}", tmp_path / "b.conllu")
    assert (tmp_path / "b.conllu").read_text() == TREEBANK


@pytest.mark.parametrize(
    ("rows", "misc"),
    [
        ("kal,hi\nDev,ne\n!,other\n", ["Lang=hi", "Neutral=ne", "Neutral=other"]),
        ("!,other\n", ["Neutral=other"]),
    ],
)
def test_a_treebank_has_only_language_codes_under_lang(run, file, tmp_path, rows, misc):
    run("convert", file(f"token,lang\n{rows}", "in.csv"), out := tmp_path / "a.conllu")
    assert [line.split("\t")[9] for line in out.read_text().splitlines() if "\t" in line] == misc
    older = file(out.read_text().replace("Neutral=", "Lang="), "older.conllu")
    for path in (out, older):
        run("convert", path, tmp_path / "b.csv")
        assert [row["lang"] for row in rows_of(tmp_path / "b.csv")] == [
            item.partition("=")[2] for item in misc
        ]


@pytest.mark.parametrize("through", [".conll", ".conllu", ".jsonl", ".csv"])
def test_columns_of_tokens_and_of_sentences_come_back(run, file, tmp_path, through):
    table = "sentence,token,lang,Speaker name,gloss\n1,kal,hi,Asha,tomorrow\n1,Dev,ne,Asha,\n"
    run("convert", given := file(table + "2,ok,en,Dev,\n" * 30, "in.csv"), tmp_path / f"a{through}")
    run("convert", tmp_path / f"a{through}", tmp_path / "b.csv")
    written = [
        {k: v.strip("_") for k, v in row.items() if k != "text"}
        for row in rows_of(tmp_path / "b.csv")
    ]
    assert written == rows_of(given)


def test_json_values_keep_their_types(run, file, tmp_path):
    row = {"id": "7", "tokens": ["a", "b"], "start": [0, 2], "user": {"age": 3}, "seen": None}
    run("convert", file(json.dumps(row), "in.jsonl"), tmp_path / "a.jsonl")
    assert json.loads((tmp_path / "a.jsonl").read_text()) == row


def test_odd_keys_and_values_are_kept_in_a_column_file(file, tmp_path):
    row = {"tokens": ["a", "b"], "pos": ["X", "Y"], "why?": "so", "why!": "no", "fine": ["u", "v"]}
    row |= {"tabbed": ["1\t2", "3"], "note": "two\nlines"}
    sentences = cscore.read_sentences(file(json.dumps(row), "in.jsonl"))
    cscore.write_records(tmp_path / "a.conll", sentences)
    [read] = cscore.read_sentences(tmp_path / "a.conll")
    assert read.extra == {
        "why_": "so",
        "extra_why_": "no",
        "fine": ["u", "v"],
        "tabbed": '["1\\t2", "3"]',
        "note": "two\nlines",
    }


def test_a_posts_label_does_not_become_its_words_tags(run, file, tmp_path):
    run("convert", file("text,label\nwah!,positive\n", "in.csv"), tmp_path / "a.csv")
    assert rows_of(tmp_path / "a.csv") == [
        {
            "sentence": "1",
            "token": token,
            "text": "wah!",
            "offsets": span,
            "sentence_label": "positive",
        }
        for token, span in (("wah", "[0, 3]"), ("!", "[3, 4]"))
    ]


def test_a_column_without_a_name_is_kept_unless_the_user_skips_it(run, file, tmp_path):
    given, out = file("1\tkal\thi\tx\tADV\n2\tok\ten\ty\tINTJ\n"), tmp_path / "a.jsonl"
    sentence = {"id": "1", "tokens": ["kal", "ok"], "lang": ["hi", "en"]}
    run("convert", given, out)
    assert json.loads(out.read_text()) == sentence | {
        "column4": ["x", "y"],
        "column5": ["ADV", "INTJ"],
    }
    run("convert", given, out, "--columns", "_,token,lang,_,pos")
    assert json.loads(out.read_text()) == sentence | {"pos": ["ADV", "INTJ"]}


def test_pairs_keep_their_columns(run, file, tmp_path):
    given = file(
        "id,premise,hypothesis,label,film\n4,A : aao,A bulata hai,entailment,Don\n", "in.csv"
    )
    run("convert", given, tmp_path / "a.jsonl")
    run("convert", tmp_path / "a.jsonl", tmp_path / "b.csv")
    assert rows_of(tmp_path / "b.csv") == rows_of(given)


def test_a_prepared_corpus_holds_only_tokens_and_labels(file, tmp_path):
    plain = {"tokens": ["Dev", "aaya"], "lang": ["other", "hi"], "pos": ["PROPN", "VERB"]}
    rich = plain | {"lang": ["ne", "hi"], "speaker": "Asha", "predicted_layers": ["lang"]}
    stored = []
    for row in (plain, rich):
        splits = {
            part: [file(json.dumps(row), f"{part}.jsonl")] for part in ("train", "dev", "test")
        }
        corpus = prepare("mine", CorpusSource("pool", splits, "", ""), Downloads.of_workspace())
        write_corpus(corpus, tmp_path / "corpus")
        stored.append((corpus.checksum(), (tmp_path / "corpus/items.jsonl").read_text()))
    assert stored[0][0] == stored[1][0]
    kept = plain | {"id": "train/1", "lang": ["ne", "hi"]}
    assert json.loads(stored[1][1].split("\n")[0]) == kept
