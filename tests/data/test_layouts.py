"""The layouts of benchmarks, annotation tools and pandas."""

import io
import json
import zipfile

import numpy
import openpyxl
import pandas
import pytest

from cscore import InputError, InputWarning, Sentence, read_pairs, read_sentences, switch_points

TWO = [
    Sentence("1", ("kal", "office", "jaana"), ("hi", "en", "hi"), ("NOUN", "NOUN", "VERB")),
    Sentence("2", ("ok", "24/7"), ("en", "other"), ("INTJ", "NUM")),
]
COLUMNS = "kal hi NOUN\noffice en NOUN\njaana hi VERB\n\nok en INTJ\n24/7 univ NUM\n"


@pytest.mark.parametrize(
    "heading", ["# id {}\tdomain=dev", "# id: {}", "#id={}", "# id = {}", "# text: a b\n# id {}"]
)
def test_a_line_above_a_sentence_gives_its_id(file, heading):
    rows = f"{heading}\nnaya _ _ O\nphone _ _ B-PROD\n\n{heading}\nPune _ _ B-LOC\nchalo _ _ O\n"
    assert read_sentences(file(rows.format("7f3a", "91bc"))) == [
        Sentence("7f3a", ("naya", "phone"), ner=("O", "B-PROD")),
        Sentence("91bc", ("Pune", "chalo"), ner=("B-LOC", "O")),
    ]


@pytest.mark.parametrize(("space", "gap"), [("\t", "\n"), (" ", "\n"), ("\t", "")])
@pytest.mark.parametrize("task", [None, "lid", "classify"])
def test_meta_lines_give_ids_and_labels(file, space, gap, task):
    rows = f"meta 41 positive\nmovie Eng\nmast Hin\n{gap}meta 42 negative\nmeta Eng\nbekaar Hin\n"
    assert read_sentences(file(rows.replace(" ", space), "a.txt"), task=task) == [
        Sentence("41", ("movie", "mast"), ("en", "hi"), label="positive"),
        Sentence("42", ("meta", "bekaar"), ("en", "hi"), label="negative"),
    ]


@pytest.mark.parametrize(
    "content",
    [
        COLUMNS,
        "word lang pos\n" + COLUMNS,
        "kal/hi/NOUN office/en/NOUN jaana/hi/VERB\nok/en/INTJ 24/7/univ/NUM\n",
        "kal_hi_NOUN office_en_NOUN jaana_hi_VERB\n\nok_en_INTJ 24/7_univ_NUM",
    ],
)
def test_labels_in_a_text_file_are_no_words(file, content):
    assert read_sentences(file(content, "a.txt")) == TWO


def test_one_label_after_each_word(file):
    read = read_sentences(file("nenu/te office/en ki/te\nmovie/en 24/7/univ\n", "a.txt"))
    assert (read[1].tokens, read[1].lang) == (("movie", "24/7"), ("en", "other"))


@pytest.mark.parametrize(
    "content",
    [
        "say hi\n",
        "and/or he/she\n",
        "kal hai\nghar hai\nwoh tha\nmain hoon\n",
        "OK BYE\nHI DEV\nNO BYE\nGO DEV\n",
        "[1] kal aana\n[2] ghar jao\n",
        "comment, share\nkal milte hain\n",
        "meta 3 launch kab hai\nkal milte hain\n",
    ],
)
def test_raw_text_that_looks_a_little_like_columns_stays_text(file, content):
    assert [s.text for s in read_sentences(file(content, "a.txt"))] == content.splitlines()


@pytest.mark.parametrize("spelt", [str, json.dumps, numpy.array, tuple, " ".join])
@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.xlsx"])
def test_lists_in_cells(tmp_path, spelt, name):
    rows = [[s.id, *(str(spelt(list(own))) for own in (s.tokens, s.lang, s.pos))] for s in TWO]
    frame, path = pandas.DataFrame(rows, columns=["id", "tokens", "lang", "tags"]), tmp_path / name
    if name == "a.xlsx":
        frame.to_excel(path)
    else:
        frame.to_csv(path, sep="," if name == "a.csv" else "\t")
    assert read_sentences(path) == TWO


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
@pytest.mark.parametrize(("listed", "indent"), [(True, 1), (True, None), (False, 1)])
def test_json_that_is_not_a_line_an_object(file, name, listed, indent):
    row = {"tokens": ["kal"], "pos": ["NOUN"]}
    path = file(json.dumps([row] if listed else row, indent=indent), name)
    assert read_sentences(path) == [Sentence("1", ("kal",), pos=("NOUN",))]


@pytest.mark.parametrize(
    ("written", "codes"),
    [
        ("ID JV EN OTH MIX_ID_EN ID", "id jv en other other id"),
        ("Indonesian Javanese jav ind id-en und", "id jv jv id other other"),
        ("kor yue 한국어 Nepali ne msa", "ko yue ko nep other msa"),
        ("quh spa quh quh spa quh", "quh es quh quh es quh"),
    ],
)
def test_any_code_or_name_of_a_language_is_known(file, written, codes):
    rows = "".join(f"w{i}\t{label}\n" for i, label in enumerate(written.split()))
    [sentence] = read_sentences(file(rows, "a.tsv"))
    assert (sentence.lang, sentence.pos) == (tuple(codes.split()), None)


@pytest.mark.parametrize("tags", ["ADJ NUM AUX ADP SYM", "NN IN TO NN", "PER LOC ORG O"])
def test_tags_that_are_codes_too_are_no_languages(file, tags):
    [sentence] = read_sentences(file("".join(f"w\t{tag}\n" for tag in tags.split())))
    assert (sentence.lang, sentence.pos) == (None, tuple(tags.split()))


def test_an_indonesian_word_is_no_header(file):
    [sentence] = read_sentences(file("form\tid\nini\tid\nsent\ten\n"))
    assert sentence.tokens == ("form", "ini", "sent")


@pytest.mark.parametrize("name", ["NE.DE", "ne_de", "NE-TR", "de+tr", "tr-de"])
def test_a_name_or_a_mixed_word_makes_no_switch(file, name):
    rows = f"token\tlang\nbugün\tTR\nSemesterde\tMIXED\nAnna\t{name}\nile\tTR\nlernen\tDE\n"
    [sentence] = read_sentences(file(rows, "a.tsv"))
    assert [point.index for point in switch_points(sentence.lang)] == [4]


TEXT, SPANS = "kal Ravi Kumar Pune jayega", [[4, 14, "PER"], [15, 19, "LOC"]]
STUDIO = [{"start": a, "end": b, "text": TEXT[a:b], "labels": [x]} for a, b, x in SPANS]
NAMED = [{"start": a, "end": b, "label": x} for a, b, x in SPANS]


def studio(*annotations):
    results = [{"result": [{"value": value} for value in own]} for own in annotations]
    return [{"id": 1, "data": {"text": TEXT}, "annotations": results}]


@pytest.mark.parametrize(
    "content",
    [
        {"id": 1, "text": TEXT, "label": SPANS},
        {
            "text": TEXT,
            "entities": [{"start_offset": a, "end_offset": b, "label": x} for a, b, x in SPANS],
        },
        [[TEXT, {"entities": SPANS[::-1]}]],
        {"text": TEXT, "ents": NAMED, "tokens": [{"id": 0, "start": 0, "end": 3}]},
        {"text": TEXT, "spans": NAMED},
        [{"id": 1, "text": TEXT, "label": STUDIO}],
        studio(STUDIO, STUDIO[::-1]),
    ],
)
def test_spans_become_entities(file, content):
    [sentence] = read_sentences(file(json.dumps(content), "a.json"))
    assert sentence.ner == ("O", "B-PER", "I-PER", "B-LOC", "O")
    assert sentence.offsets[2] == (9, 14)


def test_a_span_splits_a_word_and_a_text_may_have_none(file):
    rows = 'text,label\nPunela ja,"[[0, 4, ""LOC""]]"\nok,[]\nbye,\n'
    assert [(s.tokens, s.ner) for s in read_sentences(file(rows, "a.csv"), task="ner")] == [
        (("Pune", "la", "ja"), ("B-LOC", "O", "O")),
        (("ok",), ("O",)),
        (("bye",), ("O",)),
    ]


def test_annotation_tools_give_a_texts_label_as_a_list(file):
    for content in (studio([{"choices": ["Good"]}]), {"text": TEXT, "label": ["Good"]}):
        [sentence] = read_sentences(file(json.dumps(content), "a.json"))
        assert (sentence.label, sentence.ner) == ("Good", None)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"text": TEXT, "label": [*SPANS, [9, 19, "ORG"]]}, "line 1: the span 9 to 19 overlaps"),
        ({"text": TEXT, "label": [[20, 99, "ORG"]]}, "not within the text"),
        ({"text": "x" + TEXT, "label": STUDIO}, "is no span of the text"),
        (studio(STUDIO, STUDIO[:1]), "item 1: has several annotations that differ"),
    ],
)
def test_spans_that_would_give_wrong_labels_are_refused(file, content, message):
    with pytest.raises(InputError, match=message):
        read_sentences(file(json.dumps(content), "a.json"))


@pytest.mark.parametrize("delimiter", [",", "\t"])
def test_an_empty_entity_cell_is_outside(file, delimiter):
    rows = "sentence,token,lang,ner\n1,kal,hi,\n1,Pune,en,B-LOC\n1,chalo,hi\n"
    assert read_sentences(file(rows.replace(",", delimiter), "a.txt"))[0].ner == ("O", "B-LOC", "O")


@pytest.mark.parametrize("token", ["", " ", "\xa0"])
def test_a_blank_token_keeps_its_place(file, token):
    first, _ = read_sentences(file(f"hoy\tES\n{token}\tOTHER\nparty\tEN\n\nok\tEN\n", "a.tsv"))
    assert (first.tokens, first.lang) == (("hoy", token, "party"), ("es", "other", "en"))


@pytest.mark.parametrize("above", ["this\tDET\nis\tVERB\n", "this\tDET\n"])
def test_rows_above_a_late_header_are_kept(file, above):
    read = read_sentences(file(above + "\nword\tpos\nok\tADJ\n"))
    assert [(s.tokens[0], s.pos[0]) for s in read] == [("this", "DET"), ("ok", "ADJ")]


def test_rows_above_a_spreadsheets_header_are_not_left_out_in_silence(file):
    with pytest.warns(InputWarning, match="line 2: the rows above this header"):
        read_sentences(file("this,DET\nword,pos\nok,ADJ\n", "a.csv"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Post ID\tuser\ttext\nA7\tasha\tkal party hai\nB2\tdev\tsee you\n"),
        ("a.txt", "Post ID,user,text\nA7,asha,kal party hai\nB2,dev,see you\n"),
        ("a.txt", "17\tkal party hai\n18\tsee you\n"),
        (
            "a.txt",
            "id\ttext"
            + "\tx" * 8
            + "".join(f"\n{n}\t{t}" + "\ty" * 8 for n, t in [(1, "kal party hai"), (2, "see you")]),
        ),
        ("a.csv", "text,words\nkal party hai,3\nsee you,2\n"),
        ("a.csv", "form,message,lang\nweb,kal party hai,hi\napp,see you,en\n"),
        ("a.csv", "comment,id,text\nfine,7,kal party hai\nodd,7,see you\n"),
        ("a.csv", "Sentence,English\nkal party hai,a b\nsee you,c d\n"),
        ("a.jsonl", '{"text": "kal party hai", "tokens": 3}\n{"text": "see you", "tokens": 2}'),
        ("a.txt", "1/2/26, 9:41 pm - Asha: kal party\nhai\n1/2/26, 9:42 pm - Dev: see you\n"),
    ],
)
def test_posts_are_not_taken_for_tokens(file, name, content):
    tokens = [sentence.tokens for sentence in read_sentences(file(content, name))]
    assert tokens == [("kal", "party", "hai"), ("see", "you")]


def test_a_chat_keeps_its_speakers_and_times(file):
    chat = "[12/03/26, 21:41:05] Asha Rao: nahi\naa rahi\n[12/03/26, 21:42:00] Dev 🎸: why\n"
    assert [(s.id, s.extra) for s in read_sentences(file(chat, "a.txt"))] == [
        ("1", {"speaker": "Asha Rao", "time": "12/03/26, 21:41:05"}),
        ("3", {"speaker": "Dev 🎸", "time": "12/03/26, 21:42:00"}),
    ]


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def test_a_workbook_reads_as_its_csv(file):
    rows = [
        ["Tags"],
        [],
        ["sentence", "token", "pos"],
        [1, "NA", "X"],
        [None, 7, "NUM"],
        [2, 0.5, "NUM"],
    ]
    expected = [Sentence("1", ("NA", "7"), pos=("X", "NUM")), Sentence("2", ("0.5",), pos=("NUM",))]
    assert read_sentences(file(workbook(a=rows), "a.xlsx")) == expected
    pairs = workbook(a=[["premise", "hypothesis"], ["A : aao", "A bulata hai"]])
    assert read_pairs(file(pairs, "b.xlsx"))[0].hypothesis == "A bulata hai"


def test_an_error_in_a_cell_stays_to_be_seen(file):
    path = file(workbook(a=[["token", "pos"], ["#NAME?", "X"]]), "a.xlsx")
    assert read_sentences(path)[0].tokens == ("#NAME?",)


def test_one_of_several_sheets_must_be_named(file):
    path = file(workbook(May=[["text"], ["kal"]], June=[["Mine", "n"], ["aaj"], ["ab"]]), "a.xlsx")
    with pytest.raises(InputError, match=r"'May', 'June'. Name one with --columns sheet=NAME"):
        read_sentences(path)
    assert read_sentences(path, columns="sheet=June,text=Mine")[0].tokens == ("aaj",)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.xlsx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as sheet,
    ):
        for _ in range(201):
            sheet.write(b" " * 10**6)
    with pytest.raises(InputError, match="unpacks to more than 200 MB"):
        read_sentences(tmp_path / "a.xlsx")


def test_a_stray_cell_in_a_far_corner_is_named(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["ZZ99999"] = "text", "oops"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="more than 20,000,000 cells, up to ZZ99999"):
        read_sentences(tmp_path / "a.xlsx")


def test_a_stray_quote_joins_no_rows(file):
    with pytest.raises(InputError, match="line 2: a quote is not closed"):
        read_sentences(file('id,text\n1,"kal party\n2,ok "boss"\n', "a.csv"))
