"""A user's table comes back with every cell as it was. Other libraries write and read the files."""

import csv
import datetime
import itertools
import json
from decimal import Decimal

import conllu
import openpyxl
import pandas
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyarrow import parquet

import cscore
from cscore.data.formats.names import ReadOptions
from cscore.data.reading import read_table
from cscore.data.tagging import write_tagged

FORMATS = [".csv", ".xlsx", ".parquet", ".jsonl"]
HEADERS = ["id", "ID ", "form", "word", "tokens", "lang", "label", "comment", "=x", "a,b", "कब"]
HEADERS += ["sentence", "probability", "entities", "cmi", "2025", 'a "b"', "two\nlines", "offsets"]
TEXTS = [
    "007",
    "3.10",
    "2.5",
    "1",
    "-0",
    "2.0",
    "1e5",
    "NA",
    "null",
    "True",
    " a ",
    "=1+1",
    "@a",
    "-",
]
TEXTS += [
    "a\tb",
    "a\nb",
    '"',
    "a,b;c",
    "[1]",
    "{}",
    "1234567890123456789",
    "2026-03-12",
    "😅",
    "'a",
]
POSTS = ["kal Party hai", "@ravi Rahul aaya", " ok ", "a\n\nb, c", '"so" 7', "7", "!"]
KINDS = {
    "text": st.sampled_from(TEXTS),
    "whole": st.integers(-(2**63), 2**63 - 1) | st.integers(-9, 9),
    "real": st.floats(-1e12, 1e12, allow_subnormal=False),
    "truth": st.booleans(),
    "day": st.dates(datetime.date(1800, 1, 1), datetime.date(2100, 1, 1)),
    "time": st.datetimes(datetime.datetime(1990, 1, 1), datetime.datetime(2100, 1, 1)),
    "exact": st.decimals(-(10**18), 10**18, places=2),
    "list": st.lists(st.sampled_from(TEXTS), max_size=2),
    "object": st.dictionaries(st.sampled_from("ab"), st.integers(0, 9)),
}
HOLDS = {
    ".csv": ["text"],
    ".xlsx": ["text", "truth"],
    ".jsonl": ["text", "whole", "real", "truth", "list", "object"],
    ".parquet": [kind for kind in KINDS if kind != "object"],
}
# What a workbook can hold of the other kinds.
IN_A_SHEET = [st.integers(-(10**14), 10**14), st.sampled_from([0.1, -2.5, 1e-7])]
IN_A_SHEET += [st.sampled_from([datetime.datetime(2026, 3, 12, 21, 41), datetime.time(9, 30)])]


def by_rule(chunks, _confidence):
    """Capitalised words are names."""
    for chunk in chunks:
        yield [
            s.with_predictions("lid", ["hi"] * len(s.tokens))
            .with_predictions("ner", ["B-PER" if t.istitle() else "O" for t in s.tokens])
            .with_predictions("pos", ["N_NN"] * len(s.tokens))
            for s in chunk
        ]


def tag(source, out, columns=None, rows=None):
    options = ReadOptions.of(columns=columns)
    write_tagged(out, read_table(source, options, stream=True), options, by_rule, rows)
    return out


def save(path, columns):
    rows = list(zip(*columns.values(), strict=True))
    if path.suffix == ".csv":
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *rows])
    elif path.suffix == ".jsonl":
        path.write_text("\n".join(json.dumps(dict(zip(columns, row, strict=True))) for row in rows))
    elif path.suffix == ".parquet":
        parquet.write_table(pyarrow.table(columns), path)
    else:
        book = openpyxl.Workbook()
        for row in [list(columns), *rows]:
            book.active.append(row)
        for cell in itertools.chain(*book.active.iter_rows()):
            cell.data_type = "s" if cell.data_type == "f" else cell.data_type
        book.save(path)
    return path


def opened(path):
    """The columns, by header."""
    if path.suffix == ".parquet":
        return parquet.read_table(path).to_pydict()
    if path.suffix == ".jsonl":
        rows = [json.loads(line) for line in path.read_text().rstrip("\n").split("\n")]
        return {name: [row.get(name) for row in rows] for name in rows[0]}
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).active.values
    else:
        with path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = csv.reader(file)
    return dict(zip(header, map(list, zip(*rows, strict=True)), strict=True))


def is_same(before, after, source, target):
    """The same value and type, or else its exact spelling where a format has no such type."""
    if before is None:
        return after in (None, "")
    if type(before) is type(after):
        return before == after or (target == ".csv" and after == f"'{before}")
    if isinstance(after, str):
        is_native = target == source or (target != ".csv" and isinstance(before, bool))
        if isinstance(before, list | dict):
            return json.loads(after) == before
        return after.removeprefix("'") == str(before) and not (is_native and source != ".xlsx")
    if isinstance(before, str):  # CSV has no types
        return source == ".csv" and before == str(after).removesuffix(".0")
    if isinstance(after, datetime.datetime):
        return after == datetime.datetime.combine(before, datetime.time())
    return not isinstance(after, bool) and Decimal(str(before)) == Decimal(str(after))


@st.composite
def tables(draw, suffix):
    size = draw(st.integers(1, 4))
    kinds = [KINDS[kind] for kind in HOLDS[suffix]] + IN_A_SHEET * (suffix == ".xlsx")
    columns = {"Beitrag": st.sampled_from(POSTS)}
    for name in draw(st.lists(st.sampled_from(HEADERS), min_size=1, max_size=5, unique=True)):
        columns[name] = st.none() | draw(st.sampled_from(kinds))
    order = draw(st.permutations(list(columns)))
    return {name: draw(st.lists(columns[name], min_size=size, max_size=size)) for name in order}


@pytest.mark.parametrize("source", FORMATS)
@given(data=st.data())
@settings(max_examples=25, derandomize=True, deadline=None)
def test_every_cell_survives_every_pair_of_formats(tmp_path_factory, source, data):
    folder, columns = tmp_path_factory.getbasetemp(), data.draw(tables(source))
    path = save(folder / f"in{source}", columns)
    for target in FORMATS:
        found = opened(tag(path, folder / f"out{target}", "text=Beitrag"))
        found = {name.removeprefix("'"): cells for name, cells in found.items()}
        assert [name for name in found if name in columns] == list(columns)
        for name, cells in columns.items():
            for before, after in zip(cells, found[name], strict=True):
                assert is_same(before, after, source, target), (target, name, before, after)


@pytest.mark.parametrize("target", [".xlsx", ".parquet"])
def test_a_late_cell_keeps_a_whole_column_text(tmp_path, target):
    columns = {"text": ["ok ji"] * 3001, "version": ["2.5"] * 3000 + ["3.10"], "n": ["7"] * 3001}
    found = opened(tag(save(tmp_path / "in.csv", columns), tmp_path / f"out{target}"))
    assert (found["version"], found["n"]) == (columns["version"], [7] * 3001)


def test_a_frame_keeps_its_index_categories_and_long_ids_through_parquet(tmp_path):
    frame = pandas.DataFrame(
        {"text": ["ich bin happy", None]}, pandas.Index(["u7", "u9"], name="user")
    )
    frame["level"] = pandas.Categorical(["lo", "hi"], ["unused", "lo", "hi"], ordered=True)
    frame["id"] = pandas.array([9007199254740993, None], "Int64")
    frame["at"] = pandas.to_datetime([1, 2], utc=True)
    frame.to_parquet(tmp_path / "in.parquet")
    tagged = pandas.read_parquet(tag(tmp_path / "in.parquet", tmp_path / "out.parquet"))
    pandas.testing.assert_frame_equal(tagged[list(frame)], frame)


def test_windows_line_ends_inside_a_cell_stay(tmp_path):
    columns = {"text": ["kal\r\naana"], "note": ["a\rb"]}
    assert opened(tag(save(tmp_path / "in.csv", columns), tmp_path / "out.jsonl"))["note"] == [
        "a\rb"
    ]
    assert opened(tag(tmp_path / "in.csv", tmp_path / "out.csv"))["text"] == columns["text"]


def test_a_formula_without_a_stored_value_is_kept_and_named(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["text", "n"])
    book.active.append(["kurz und gut", '=LEN(A2)&"<"'])
    book.save(tmp_path / "in.xlsx")
    with pytest.warns(cscore.InputWarning, match="the formula in B2 has no stored value"):
        assert opened(tag(tmp_path / "in.xlsx", tmp_path / "out.xlsx"))["n"] == ['=LEN(A2)&"<"']


def test_names_given_by_position_are_the_headers_and_blank_rows_are_no_posts(file, tmp_path):
    source = file("7,kal aana,good\n\n,,\n8,,bad\n\n", "in.csv")
    found = opened(tag(source, tmp_path / "out.csv", "id,tweet,sentiment"))
    assert [*found.items()][:3] == [
        ("id", ["7", "8"]),
        ("tweet", ["kal aana", ""]),
        ("sentiment", ["good", "bad"]),
    ]


@pytest.mark.parametrize("target", [".csv", ".xlsx"])
def test_offsets_index_the_cell_as_it_is_written(tmp_path, target):
    source = save(tmp_path / "in.csv", {"text": ["@ravi Rahul aaya", "kal Asha aayi"]})
    posts = opened(tag(source, tmp_path / f"posts{target}"))
    for text, entities in zip(posts["text"], map(json.loads, posts["entities"]), strict=True):
        assert [text[e["start"] : e["end"]] for e in entities] == [entities[0]["text"]]
    rows = opened(tag(source, tmp_path / f"tokens{target}", rows="token"))
    assert rows["text"][1][int(rows["start"][1]) : int(rows["end"][1])] == "Rahul"


def test_a_corpus_in_csv_has_such_offsets_too_and_reads_back(tmp_path):
    sentence = cscore.Sentence.of_text("1", "@ravi aaya")
    cscore.write_records(tmp_path / "a.csv", [sentence])
    assert opened(tmp_path / "a.csv")["offsets"] == ["[1, 6]", "[7, 11]"]
    assert cscore.read_sentences(tmp_path / "a.csv")[0].offsets == sentence.offsets


@pytest.mark.parametrize("target", [".csv", ".jsonl"])
def test_a_row_a_token_grows_with_the_text_and_not_its_square(tmp_path, target):
    sizes = []
    for count in (500, 1000):
        columns = {"text": ["kal " * count], "quoted": ["aaj " * count], "user": ["asha"]}
        out = tag(save(tmp_path / "in.csv", columns), tmp_path / f"out{target}", rows="token")
        sizes.append(out.stat().st_size)
    assert sizes[1] < 2.1 * sizes[0]
    [read] = cscore.read_sentences(out)
    assert (read.text, read.extra["quoted"], read.extra["user"]) == tuple(
        c[0] for c in columns.values()
    )


def test_a_long_post_comes_back_in_a_workbook(tmp_path):
    source = save(tmp_path / "in.csv", {"text": ["kal aa " * 3000, "ok ji", "aaj aa"]})
    read = cscore.read_sentences(tag(source, tmp_path / "out.xlsx"))
    assert (len(read[0].tokens), set(read[0].pos)) == (6000, {"N_NN"})


def test_conllu_follows_its_specification_and_keeps_each_text(tmp_path):
    posts = [
        "das ist   cool, oder?!",
        "ich bin\nso happy",
        "Tom &amp; Jerry",
        "cafe\u0301 ok",
        "ja.",
    ]
    source = save(tmp_path / "in.csv", {"id": [f"post {n}" for n in range(5)], "text": posts})
    out = tag(source, tmp_path / "out.conllu")
    theirs = conllu.parse(out.read_text())
    assert [s.metadata["text"] for s in theirs] == [
        "das ist cool, oder?!",
        "ich bin so happy",
        "Tom & Jerry",
        "café ok",
        "ja.",
    ]
    for number, sentence in enumerate(theirs):
        spelt = "".join(w["form"] + " " * ("SpaceAfter" not in w["misc"]) for w in sentence)
        assert (spelt.rstrip(), sentence.metadata["sent_id"]) == (
            sentence.metadata["text"],
            f"post_{number}",
        )
        assert {(word["upos"], word["xpos"]) for word in sentence} == {("_", "N_NN")}
    ours = cscore.read_sentences(out)
    assert [sentence.text for sentence in ours] == posts
    assert (posts[2][slice(*ours[2].offsets[1])], ours[2].pos) == ("&amp;", ("N_NN",) * 3)


@pytest.mark.parametrize("rows", ["post", "token"])
@pytest.mark.parametrize("target", [".csv", ".jsonl"])
@pytest.mark.parametrize(
    "columns",
    [
        {"text": ["kal aao", "ok ji"], "lang": ["de", "en"], "tweet_id": ["7", "8"]},
        {"id": ["1", "2"], "sentence": ["ok ji", "ok ji"]},
        {"text": ["kal aao", "ok ji"], "tokens": ["2", "2"], "token": ["x", "y"]},
    ],
)
def test_what_was_added_beside_columns_of_the_same_names_reads_back(
    tmp_path, columns, target, rows
):
    out = tag(save(tmp_path / "in.csv", columns), tmp_path / f"out{target}", rows=rows)
    assert [sentence.lang for sentence in cscore.read_sentences(out)] == [("hi", "hi")] * 2


def test_a_json_corpus_keeps_its_rows_and_types_and_gets_the_new_layers(file, tmp_path):
    rows = [{"id": 5, "tokens": ["kal"], "lang": ["en"], "label": 1}, {"id": 5, "tokens": []}]
    found = opened(tag(file("\n".join(map(json.dumps, rows)), "in.jsonl"), tmp_path / "out.jsonl"))
    assert (found["id"], found["label"], found["lang"]) == ([5, 5], [1, None], [["hi"], None])


def test_an_empty_header_stays_empty_and_infinity_is_valid_json(tmp_path):
    frame = pandas.DataFrame({"text": ["kal aao"], "ratio": [float("inf")]})
    frame.to_excel(tmp_path / "in.xlsx")
    frame.to_parquet(tmp_path / "in.parquet")
    assert [*opened(tag(tmp_path / "in.xlsx", tmp_path / "out.xlsx"))][:2] == [None, "text"]
    assert opened(tag(tmp_path / "in.parquet", tmp_path / "out.jsonl"))["ratio"] == ["inf"]
