import csv
import json

import pytest

import cscore


@pytest.fixture
def convert(run, models, tmp_path):
    def call(name, content, *arguments, **expected):
        (tmp_path / name).write_bytes(content.encode())
        return run("transliterate", models / "lid", tmp_path / name, *arguments, **expected)

    return call


def test_lines_stay_lines(convert):
    text = "\nkal  meeting hai, yaar\r\n \nmujhe nahi pata"
    assert convert("a.txt", text, "--to", "native") == "\nकल  meeting है, यार\r\n \nमुझे नहीं पता"


def test_a_table_keeps_its_rows_and_gains_a_column(convert, tmp_path):
    table = "id,text,text_roman\n007,कल meeting है,a\n8,,b\n"
    convert("a.csv", table, "--to", "roman", "--out", tmp_path / "b.csv")
    assert [*csv.reader((tmp_path / "b.csv").read_text("utf-8-sig").splitlines())] == [
        ["id", "text", "text_roman", "new_text_roman"],
        ["007", "कल meeting है", "a", "kal meeting hai"],
        ["8", "", "b", ""],
    ]


def test_the_named_column_is_converted(convert):
    table = "q,a\nkal meeting hai,mujhe nahi pata\n"
    row = json.loads(convert("a.csv", table, "--to", "native", "--columns", "text=a"))
    assert row == {"q": "kal meeting hai", "a": "mujhe nahi pata", "a_native": "मुझे नहीं पता"}


def test_what_cannot_be_done_is_refused(convert, run, tmp_path):
    native, source = ("--to", "native"), tmp_path / "a.txt"
    assert "is the input" in convert("a.txt", "kal aana hai", *native, "--out", source, status=2)
    assert "is kept as it was" in convert("b.txt", "", *native, "--out", source, status=2)
    assert "a whole text" in convert("a.conll", "kal\thi\nok\ten\n", *native, status=2)
    assert "Only hi-en" in run("transliterate", "ta-en", source, *native, status=2)


def test_python_gives_the_same(models):
    pipeline = cscore.load(models / "lid")
    assert pipeline.transliterate("kal meeting hai", to="native") == "कल meeting है"
    assert pipeline.transliterate("", to="roman") == ""


def test_common_words_get_the_spelling_that_is_usual_in_india():
    typed = cscore.load("hi-en").transliterate("उसने bohat काम किया, जाना पड़ेगा", to="roman")
    assert typed == "usne bahut kaam kiya, jana padega"


def test_an_unknown_name_gets_no_vowel_sign_after_a_virama():
    native = cscore.load("hi-en").transliterate("swiggy wale bhaiya aaye", to="native")
    assert native.startswith("स्विग")
    assert "्े" not in native
