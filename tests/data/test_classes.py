"""Sentences with a label of their own."""

from dataclasses import astuple, replace

import pytest

from cscore import InputError, Sentence, read_predictions, read_sentences, write_records

GOLD = [Sentence("1", ("mast", "movie", "!"), label="Good"), Sentence("2", ("bekaar",), label="0")]
ROWS = "mast movie!,Good\nbekaar, 0\n"


@pytest.mark.parametrize(
    ("name", "content", "columns"),
    [
        *(("a.csv", f"text,{n}\n{ROWS}", None) for n in ("label", "Class", "Sentiment")),
        ("a.csv", f"Post,Mood\n{ROWS}", "text=Post,label=Mood"),
        ("a.csv", ROWS, "text,label"),
        ("a.txt", ROWS.replace(",", "\t"), None),
        ("a.tsv", "tweet\tcategory\n" + ROWS.replace(",", "\t"), None),
        (
            "a.jsonl",
            '{"text": "mast movie!", "label": "Good"}\n{"tokens": ["bekaar"], "label": 0}',
            None,
        ),
    ],
)
def test_texts_are_read_with_their_labels(file, name, content, columns):
    read = read_sentences(file(content, name), task="classify", columns=columns)
    assert read == GOLD
    assert (read[0].text, read[0].offsets) == ("mast movie!", ((0, 4), (5, 10), (10, 11)))


def test_a_missing_label_is_named(file):
    with pytest.raises(InputError, match=r"sentence 2 has no label.*--columns label=NAME"):
        read_sentences(file("text,label\na,x\nb,\n", "a.csv"), task="classify")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("p.csv", "text,y_true,y_pred\nmast movie!,Good,0\nbekaar,0,LABEL_1\n"),
        ("p.csv", "text,label,predicted_label\nmast movie!,Good,0\nbekaar,0,Good\n"),
        ("p.csv", "y_true,y_pred\nGood,0\n0,Good\n"),
        ("p.csv", "Uid,Sentiment\n2,Good\n1,0\n"),
        ("p.jsonl", '{"id": 2, "label": "Good"}\n{"id": 1, "label": 0}'),
        ("p.txt", "0\nLABEL_1\n"),
    ],
)
def test_predicted_labels_are_read(file, name, content):
    read = read_predictions(file(content, name), GOLD, task="classify", labels={"LABEL_1": "Good"})
    assert {s.tokens: s.label for s in read} == {GOLD[0].tokens: "0", GOLD[1].tokens: "Good"}


def test_gold_labels_are_told_from_predictions(file):
    path = file("text,y_pred,y_true\nmast movie!,0,Good\nbekaar,0,0\n", "p.csv")
    assert read_sentences(path, task="classify") == GOLD
    with pytest.raises(InputError, match="'y_true' holds the gold labels"):
        read_predictions(path, GOLD, task="classify", columns="label=y_true")


@pytest.mark.parametrize("suffix", [".jsonl", ".conll", ".conllu", ".csv"])
def test_every_format_keeps_a_prediction_whole(tmp_path, suffix):
    sentence = Sentence.of_text("7", "mast  movie!").with_predictions("lid", ["hi", "en", "other"])
    sentence = replace(sentence.with_class("Very good", 0.75), confidence={"lang": (0.5, 1.0, 1.0)})
    write_records(tmp_path / f"a{suffix}", [sentence])
    assert [*map(astuple, read_sentences(tmp_path / f"a{suffix}"))] == [astuple(sentence)]


def test_a_copy_of_numbered_gold_labels_beside_a_new_column_is_not_scored(file):
    gold = read_sentences(file("text,label\nmast,1\nbekaar,0\n", "a.csv"), task="classify")
    path = file("text,label,bert\nmast,1,1\nbekaar,0,1\n", "b.csv")
    with pytest.raises(
        InputError, match=r"'label' is the same as the gold labels.*'label', 'bert'"
    ):
        read_predictions(path, gold, task="classify")
    read = read_predictions(path, gold, task="classify", columns="label=bert")
    assert [sentence.label for sentence in read] == ["1", "1"]
