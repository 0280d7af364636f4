"""A table goes into `cscore tag`, and comes back with the predictions beside its own columns."""

import csv
import datetime
import json
import subprocess
import sys

import openpyxl
import pandas
import pytest

import cscore
from cscore import InputError
from cscore.data.formats import sentences as reader
from cscore.data.tagging import tagged_frame
from cscore.ready.pipeline import load

POSTS = "Post ID,user,text,likes\nA7,asha,kal party hai,3\nA7,dev,,0\nB2,asha,see you kal,-12\n"
OWN = [["A7", "asha", "kal party hai", 3], ["A7", "dev", "", 0], ["B2", "asha", "see you kal", -12]]
READERS = {
    ".csv": pandas.read_csv,
    ".xlsx": pandas.read_excel,
    ".parquet": pandas.read_parquet,
    ".jsonl": lambda path: pandas.read_json(path, lines=True).drop(columns="id"),
}


def by_rule(sentences):
    """Capitalised words are English, and parts of a name."""
    for sentence in sentences:
        capitals = [token[0].isupper() for token in sentence.tokens]
        languages = [
            "en" if c else "hi" if t.isalpha() else "other"
            for c, t in zip(capitals, sentence.tokens, strict=True)
        ]
        names = ["I-PER" if capital else "O" for capital in capitals]
        yield sentence.with_predictions("lid", languages).with_predictions("ner", names)


def all_by_rule(chunks, _confidence):
    return ([*by_rule(chunk)] for chunk in chunks)


@pytest.fixture(scope="module")
def classifier(tmp_path_factory):
    texts = [("mast movie", "good"), ("bekaar movie", "bad")] * 5
    data = [cscore.Sentence.of_text(str(i), *row) for i, row in enumerate(texts)]
    folder = tmp_path_factory.mktemp("classifier") / "model"
    cscore.save_model(cscore.train_tagger(data, task="classify", model="linear"), folder)
    return folder


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("given", [".csv", ".xlsx", ".parquet"])
def test_every_row_comes_back_in_order(run, models, file, tmp_path, monkeypatch, given, ending):
    monkeypatch.setattr(reader, "CHUNK_TOKENS", 1)
    source, out = file(POSTS, "in.csv"), tmp_path / f"out{ending}"
    if given != ".csv":
        frame, source = pandas.read_csv(source), source.with_suffix(given)
        (frame.to_excel if given == ".xlsx" else frame.to_parquet)(source, index=False)
    run("tag", models / "lid", source, "--out", out)
    table = READERS[ending](out)
    assert list(table.columns[:6]) == ["Post ID", "user", "text", "likes", "tokens", "lang"]
    assert table.iloc[:, :4].fillna("").to_numpy().tolist() == OWN
    assert table["main_language"].isna().tolist() == [False, True, False]
    with pytest.warns(cscore.InputWarning, match="without a token"):
        read, posts = cscore.read_sentences(out), cscore.read_sentences(source)
    assert read == load(models / "lid").annotate(posts)


def test_a_frame_gains_tags_entities_and_mixing():
    frame = pandas.DataFrame({"body": ["kal  Ravi Kumar aaya !", None, "!"], 7: [1, 2, 3]})
    frame.index = ["a", "a", "b"]
    table = tagged_frame(frame, all_by_rule, "body", "post")
    pandas.testing.assert_frame_equal(table[["body", 7]], frame)
    assert table.iloc[0, 2:].to_dict() == {
        "tokens": ["kal", "Ravi", "Kumar", "aaya", "!"],
        "lang": ["hi", "en", "en", "hi", "other"],
        "ner": ["O", "I-PER", "I-PER", "O", "O"],
        "entities": [{"text": "Ravi Kumar", "label": "PER", "start": 5, "end": 15}],
        "switches": 2,
        "cmi": 50,
        "main_language": "hi",
        "predicted_layers": ["lang", "ner"],
    }
    assert table["switches"].tolist() == [2, pandas.NA, 0]
    with pytest.raises(
        InputError, match="no column is called 'Post'; the first row has 'body', '7'"
    ):
        tagged_frame(frame, all_by_rule, "Post", "post")


def test_a_row_a_token_has_offsets_and_confidence(run, models, file, tmp_path):
    source, out = file(POSTS, "in.csv"), tmp_path / "out.xlsx"
    run("tag", models / "lid", source, "--out", out, "--rows", "token")
    table = pandas.read_excel(out)
    assert table["sentence"].tolist() == [1, 1, 1, 2, 3, 3, 3]
    assert table.loc[5, ["user", "token", "start", "end"]].tolist() == ["asha", "you", 4, 7]
    first = load(models / "lid")("kal party hai")
    assert tuple(table["lang_confidence"][:3]) == first.confidence["lang"]
    assert cscore.read_sentences(out)[0] == first
    frame = load(models / "lid").table(pandas.read_csv(source), rows="token")
    assert frame["lang"].fillna("").tolist() == table["lang"].fillna("").tolist()


def test_a_workbooks_cells_keep_their_kinds(run, models, tmp_path):
    day = datetime.datetime(2026, 3, 12, 21, 41)
    cells = [
        "=1+1",
        "@asha",
        " 007 ",
        "<r>x</r>",
        "NA",
        "null",
        "a\nb",
        1,
        True,
        0,
        False,
        -2.5,
        day,
    ]
    book = openpyxl.Workbook()
    book.active.append(["text", "x", "x"])
    for cell in cells:
        book.active.append([cell, cell, "=ok"])
    for row in book.active.iter_rows(min_row=2):
        for cell in (cell for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
    book.save(source := tmp_path / "in.xlsx")
    run("tag", models / "lid", source, "--out", out := tmp_path / "out.xlsx")
    before, after = (openpyxl.load_workbook(path).active["A1:C14"] for path in (source, out))
    assert [[(c.value, c.data_type) for c in row] for row in after] == [
        [(c.value, c.data_type) for c in row] for row in before
    ]


def test_only_columns_of_plain_numbers_become_numbers(run, models, file, tmp_path):
    rows = "text,code,tweet,score\n7,007,1234567890123456789,1.5\n=A1,12,5,\n"
    run("tag", models / "lid", file(rows, "in.csv"), "--out", out := tmp_path / "out.xlsx")
    assert [[c.value for c in row] for row in openpyxl.load_workbook(out).active["A2:D3"]] == [
        ["7", "007", "1234567890123456789", 1.5],
        ["=A1", "12", "5", None],
    ]


def test_a_text_too_long_for_a_cell_is_not_cut(run, models, file, tmp_path):
    source, out = file("text\n" + "kal " * 9000, "in.csv"), tmp_path / "out.xlsx"
    assert "row 2, column 'text'" in run("tag", models / "lid", source, "--out", out, status=2)
    assert not out.exists()


@pytest.mark.parametrize("ending", READERS)
@pytest.mark.parametrize("name", ["label", "Sentiment"])
def test_a_classifier_leaves_the_gold_labels(run, classifier, file, tmp_path, ending, name):
    source = file(
        f"text,{name}\nmast movie,good\nbekaar movie,good\nbekaar,bad\nmast,bad", "in.csv"
    )
    run("tag", classifier, source, "--out", out := tmp_path / f"out{ending}")
    table = READERS[ending](out)
    assert table[name].tolist() == ["good", "good", "bad", "bad"]
    assert table["predicted_label"].tolist() == ["good", "bad", "bad", "good"]
    assert table["probability"].min() > 0.5
    for gold in (source, out):
        scores = json.loads(run("score", gold, out, "--task", "classify", "--json"))
        assert scores["overall"]["accuracy"] == 0.5


def test_a_tagged_table_can_be_tagged_again(run, models, classifier, file, tmp_path):
    source = file("text,lang\nmast movie,und\n", "in.csv")
    run("tag", models / "lid", source, "--out", once := tmp_path / "once.csv")
    run("tag", classifier, once, "--out", twice := tmp_path / "twice.csv")
    first, second = (
        next(csv.DictReader(p.read_text("utf-8-sig").splitlines())) for p in (once, twice)
    )
    assert first["lang"] == "und"
    assert set(second) - set(first) == {"label", "probability"}
    assert cscore.read_sentences(twice)[0].predicted == ("label", "lang")


def test_a_second_identifier_leaves_no_stale_switch_count(run, models, file):
    row = json.loads(run("tag", models / "lid", file("kal party hai", "in.txt")))
    stale = row | {"lang": ["de", "tr", "de"], "switches": 9, "main_language": "de"}
    assert json.loads(run("tag", models / "lid", file(json.dumps(stale), "in.jsonl"))) == row


def test_an_encoder_tags_blank_tokens_too(tiny_encoder):
    data = [cscore.Sentence("1", ("hoy", "", " ", "ok"), pos=("A", "X", "X", "B"))] * 4
    tagger = cscore.train_tagger(data, task="pos", model=tiny_encoder, settings={"epochs": 1})
    assert len(cscore.annotate(tagger, data)[0].pos) == 4


def test_raw_text_gains_offsets_and_confidence_without_pandas(models):
    script = "import sys; from cscore.cli.app import main\ntry: main()\n"
    script += "finally: assert 'pandas' not in sys.modules"
    command = [sys.executable, "-c", script, "tag", models / "pos", "-"]
    row = json.loads(subprocess.check_output(command, input=b"\nchai &amp; samosa\n"))
    assert (row["id"], row["text"]) == ("2", "chai &amp; samosa")
    assert row["offsets"] == [[0, 4], [5, 10], [11, 17]]
    assert len(row["confidence"]["pos"]) == 3


@pytest.mark.parametrize("rows", ["post", "token"])
def test_a_corpus_becomes_a_workbook_with_its_blank_tokens(run, models, file, tmp_path, rows):
    source, out = file("hoy\tES\n\tOTHER\n \tOTHER\nparty\tEN\n\nok\tEN\n"), tmp_path / "out.xlsx"
    run("tag", models / "pos", source, "--out", out, "--rows", rows)
    assert len(pandas.read_excel(out)) == {"post": 2, "token": 5}[rows]
    expected = load(models / "pos").annotate(cscore.read_sentences(source))
    assert cscore.read_sentences(out) == expected


@pytest.mark.parametrize("post", ["#love = life yaar", "# id 7 hai"])
def test_a_post_that_starts_like_a_comment_is_a_row(run, classifier, file, post):
    source = file(f"text\tuser\nkal party hai\ta\n{post}\tb\nsee you kal\tc\n", "in.tsv")
    rows = map(json.loads, run("tag", classifier, source).splitlines())
    assert [(row["text"], row["user"]) for row in rows][1] == (post, "b")


def test_a_column_that_names_a_posts_dialogue_makes_no_pairs(run, classifier, file):
    source = file("dialogue,utterance\nd7,mast movie\n", "in.csv")
    row = json.loads(run("tag", classifier, source))
    assert (row["dialogue"], row["label"]) == ("d7", "good")
    assert json.loads(run("inspect", source, "--json"))["sentences"] == 1


@pytest.mark.parametrize("labels", [[1, 0], [1.0, -1.0], [True, False], ["good", "bad"]])
def test_a_predicted_label_equals_the_tables_own(run, tmp_path, labels):
    frame = pandas.DataFrame({"text": ["mast movie", "bekaar film"], "label": labels})
    frame.to_excel(tmp_path / "in.xlsx", index=False)
    frame.to_csv(source := tmp_path / "in.csv", index=False)
    run("train", source, "--task", "classify", "--out", model := tmp_path / "model")
    assert load(model).table(frame)["predicted_label"].tolist() == labels
    for given in (source, tmp_path / "in.xlsx"):
        run("tag", model, given, "--out", out := tmp_path / "out.xlsx")
        rows = list(openpyxl.load_workbook(out).active.values)[1:]
        assert [row[3] for row in rows] == [row[1] for row in rows]
        scores = json.loads(run("score", out, out, "--task", "classify", "--json"))
        assert scores["overall"]["accuracy"] == 1


def test_codes_that_would_be_one_number_stay_text(run, classifier, file, tmp_path):
    source = file("text,code,price\nkal hai,1.1,1.5\nok ji,1.10,2\n", "in.csv")
    run("tag", classifier, source, "--out", out := tmp_path / "out.xlsx")
    rows = list(openpyxl.load_workbook(out).active.values)[1:]
    assert [row[1:3] for row in rows] == [("1.1", 1.5), ("1.10", 2)]


def test_a_later_tagger_passes_no_gold_label_off_as_predicted(run, models, classifier, file):
    source = file("text,label\nmast movie,bad\nbekaar movie,bad\nmast hai,good\n", "in.csv")
    run("tag", classifier, source, "--out", once := source.with_name("once.csv"))
    run("tag", models / "lid", once, "--out", twice := source.with_name("twice.csv"))
    assert [*pandas.read_csv(twice).filter(like="label")] == ["label", "predicted_label"]
    scores = json.loads(run("score", twice, twice, "--task", "classify", "--json"))
    assert scores["overall"]["accuracy"] == pytest.approx(2 / 3)


def test_a_second_tagger_fills_the_rows_on_which_it_agrees(run, models, file):
    source = file("text\nkal party hai\n", "in.csv")
    run("tag", models / "pos", source, "--out", once := source.with_name("once.csv"))
    row = json.loads(run("tag", models / "pos", once))
    assert row["predicted_pos"] == json.loads(row["pos"])


def test_a_tsv_file_may_have_its_texts_alone(run, classifier, file):
    source = file("text\nmast movie, yaar\nbekaar movie\n", "in.tsv")
    rows = map(json.loads, run("tag", classifier, source).splitlines())
    assert [row["text"] for row in rows] == ["mast movie, yaar", "bekaar movie"]
