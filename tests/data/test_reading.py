import pytest
from hypothesis import given
from hypothesis import strategies as st

from cscore import InputError, InputWarning, Pair, Sentence, read_pairs, read_sentences, write_jsonl

CLEAN = "ghar\thi\tNOUN\nnow\ten\tADV\n\n!\trest\tX\n"
EXPECTED = [
    Sentence("1", ("ghar", "now"), ("hi", "en"), pos=("NOUN", "ADV")),
    Sentence("2", ("!",), ("other",), pos=("X",)),
]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n\n", "\n\t\t\n"),
        CLEAN.replace("\n\n", "\n\n\n \n").rstrip(),
        CLEAN.replace("\t", "  "),
        CLEAN.replace("\t", " \t "),
        CLEAN.replace("\thi", "\tHin").replace("\ten", "\tENG"),
        "Token\tLang\tPOS\n" + CLEAN,
        "word\tlanguage\ttag\n\n" + CLEAN,
        "-DOCSTART- O\n\n# sent_enum = 1\n" + CLEAN,
        "ghar\tNOUN\thi\nnow\tADV\ten\n\n!\tX\n",
    ],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(file, content):
    assert read_sentences(file(content), task="pos") == EXPECTED


@pytest.mark.parametrize("token", ["NA", "null", '"', "#", "#chai", "007", "word", "a\u2028b", "="])
def test_tokens_are_kept_as_written(file, token):
    [sentence] = read_sentences(file(f"# sent_enum = 1\n{token}\ten\tX\nek\thi\tNUM\n"), task="pos")
    assert sentence.tokens == (token, "ek")


def test_columns_can_be_named_in_any_order(file):
    path = file("1\tB-PER\tAsha\n2\tO\taayi\n")
    [sentence] = read_sentences(path, task="ner", columns=["_", "ner", "token"])
    assert sentence == Sentence("1", ("Asha", "aayi"), ner=("B-PER", "O"))


def test_bioes_becomes_bio(file):
    [sentence] = read_sentences(file("a S-PER\nb B-LOC\nc E-LOC\nd Other\n"), task="ner")
    assert sentence.ner == ("B-PER", "B-LOC", "I-LOC", "O")


def test_raw_text_has_line_numbers_as_ids(file):
    read = read_sentences(file("kal milte hain!\n\nok\tbye yaar\n", "chat.txt"))
    assert [(s.id, s.tokens) for s in read] == [
        ("1", ("kal", "milte", "hain", "!")),
        ("3", ("ok", "bye", "yaar")),
    ]


def test_a_column_file_named_txt_is_not_taken_for_raw_text(file):
    assert [s.tokens for s in read_sentences(file(CLEAN, "gold.txt"))] == [("ghar", "now"), ("!",)]


def test_missing_blank_lines_are_named_in_a_warning(file):
    with pytest.warns(InputWarning, match="blank lines between sentences missing"):
        [sentence] = read_sentences(file("ek\thi\tNUM\n" * 5000), task="pos")
    assert len(sentence.tokens) == 5000


@pytest.mark.parametrize(
    ("name", "content", "task", "message"),
    [
        ("a.conll", "a\ten\tX\nb\ten\n", "pos", "a.conll, line 2: a pos label is empty"),
        ("a.conll", "a\ten\tO\nb\ten\tO\nc\ten\tB-P\nd\tB-P\n", "ner", "line 4: 'B-P' is no lang"),
        ("a.conll", "a\ten\nb\thi\n", "pos", "--columns"),
        ("a.conll", "a\ten\tNOUN\tNN\n", "pos", "--columns"),
        ("a.conll", "1\ta\n2\tb\n", None, "--columns"),
        ("a.conll", "a\ten\tNOUN\n", "ner", "line 1: 'NOUN' is not an entity label"),
        ("a.conll", "token\tlang\na\ten\n", "pos", "no pos labels"),
        ("a.conll", "\n", "pos", "holds no data"),
        ("a.conll", "a\tX\ncafé\tX\n".encode("cp1252"), "pos", "line 2: not UTF-8"),
        ("a.conll", "a\tX\n".encode("utf-16-le"), "pos", "UTF-8"),
        ("a.xlsx", "", "pos", "cannot be opened as a workbook"),
        ("a.pdf", "%PDF-1.7", "pos", "is a PDF"),
        ("a.jsonl", '{"tokens": ["a"]}\n{"tokens"', None, "line 2: not valid JSON"),
        ("a.jsonl", '{"tokens": ["a", 1]}', None, "not a list of strings"),
        ("a.jsonl", '{"tokens": ["\\ud83d"]}', None, "half of an escaped emoji"),
        ("a.jsonl", '{"tokens": ["a"], "pos": []}', None, "1 tokens but 0 pos labels"),
        (
            "a.jsonl",
            '{"id": 7, "tokens": ["a"]}\n' * 2,
            None,
            "line 2: the sentence id '7' was already used at line 1",
        ),
    ],
)
def test_bad_input_names_the_place_and_cause(file, name, content, task, message):
    with pytest.raises(InputError, match=message):
        read_sentences(file(content, name), task=task)


def test_pairs_accept_the_usual_label_spellings(file):
    path = file(
        '{"ID": 4, "Premise": "A : x", "Hypothesis": " y ", "Label": "Entailed"}', "a.jsonl"
    )
    assert read_pairs(path) == [Pair("4", "A : x", "y", "entailment")]


def test_a_pair_may_be_neutral_and_nothing_else(file):
    row = '{"premise": "A : x", "hypothesis": "y", "label": "Neutral"}'
    assert read_pairs(file(row, "a.jsonl"))[0].label == "neutral"
    with pytest.raises(InputError, match="one of entailment, contradiction, neutral"):
        read_pairs(file(row.replace("Neutral", "maybe"), "a.jsonl"))


@given(
    st.lists(st.lists(st.text().filter(str.strip), min_size=1, max_size=4), min_size=1, max_size=4)
)
def test_any_tokens_survive_json_lines(tmp_path_factory, rows):
    written = [Sentence(f"s{i}", tuple(row), pos=("X",) * len(row)) for i, row in enumerate(rows)]
    path = tmp_path_factory.getbasetemp() / "round-trip.jsonl"
    write_jsonl(path, written)
    assert read_sentences(path) == written
