"""What the user names wins, a role holds for the whole file, and a doubt is a question."""

import pytest

from cscore import InputError, Sentence, read_sentences

TAGGED = 'question,answer,tokens,lang\nwo bist du,at home,"[""wo"", ""bist"", ""du""]",de de de\n'


def texts(path, **options):
    return [" ".join(sentence.tokens) for sentence in read_sentences(path, **options)]


@pytest.mark.parametrize("columns", [None, "text=text"])
@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        ("form", "Kontakt Formular A", "Kontakt Formular B"),
        ("word", "happy", "cool"),
        ("tokens", "['happy']", "['cool', 'ist']"),
        ("words", "3", "3"),
    ],
)
def test_another_column_is_not_taken_for_the_texts_tokens(file, columns, name, first, second):
    path = file(f'text,{name}\nich bin happy,"{first}"\ndas ist cool,"{second}"\n', "a.csv")
    assert texts(path, columns=columns) == ["ich bin happy", "das ist cool"]


def test_earlier_tokens_and_their_layers_count_only_for_their_own_text(file):
    path = file(TAGGED, "a.csv")
    assert read_sentences(path, columns="text=answer") == [Sentence("1", ("at", "home"))]
    assert read_sentences(path, columns="text=question")[0].lang == ("de", "de", "de")


def test_the_tokens_of_a_text_that_was_edited_since_are_not_used(file):
    rows = 'text,tokens,lang,predicted_layers\nkal aao,"[""aaj"", ""aao""]",hi hi,lang\n'
    assert read_sentences(file(rows, "a.csv")) == [Sentence("1", ("kal", "aao"))]


def test_one_column_holds_the_text_in_every_row(file, recwarn):
    rows = "id,comment,body\n1,ok,ich bin happy\n2,,das ist cool\n3,fine,\n"
    assert texts(file(rows, "a.csv")) == ["ich bin happy", "das ist cool"]
    assert "line 4: sentences without a token" in str(recwarn[0].message)


@pytest.mark.parametrize(
    ("name", "content", "question", "columns", "count"),
    [
        ("a.csv", "comment,body\nso gut,ich bin happy\n", "text=NAME", "text=body", 1),
        ("a.csv", "text,full_text\na b…,a b c\nd e,\n", "text=NAME", "text=text", 2),
        (
            "a.csv",
            "Beitrag,Art,Typ\nso gut,a,b\nsehr nice,post,review\n",
            "text=NAME",
            "text=Beitrag",
            2,
        ),
        (
            "a.csv",
            "so gut,post,a\nsehr nice,foto,b\noder was,post,c\n",
            "text=NAME",
            "text,_,label",
            3,
        ),
        ("a.tsv", "so gut\tvery good\nsehr nice\tso nice\tx\n", "text=NAME", "text=column1", 2),
        (
            "a.csv",
            "id,sentence,label\n" + "1,kal,HIN\n" * 3 + "2,ok,ENG\n" * 3,
            "token=sentence,sentence=id",
            "token=sentence,sentence=id",
            2,
        ),
        (
            "a.csv",
            "sent,word,label,second\n1,kal,hi,hi\n1,ok,en,hi\n",
            "lang=NAME",
            "lang=second",
            1,
        ),
        (
            "a.csv",
            "doc,n,token\n" + "k1,1,das\n" * 2 + "k1,2,no\n" * 2 + "k2,1,echt\n" * 2,
            "It may be 'doc', 'n'; name several as sentence=A,sentence=B",
            "sentence=doc,sentence=n",
            3,
        ),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_doubt_is_a_question_that_the_option_answers(
    file, name, content, question, columns, count
):
    with pytest.raises(InputError, match=question):
        read_sentences(file(content, name))
    assert len(read_sentences(file(content, name), columns=columns)) == count


def test_a_second_column_of_languages_is_no_part_of_speech(file):
    path = file("sent,word,label,second\n1,kal,hi,hi\n1,ok,en,hi\n", "a.csv")
    [sentence] = read_sentences(path, columns="lang=second")
    assert (sentence.lang, sentence.pos) == (("hi", "hi"), None)


def test_two_kinds_of_class_need_a_choice(file):
    path = file("text,sentiment,emotion\nmast movie,good,joy\n", "a.csv")
    with pytest.raises(InputError, match="'sentiment', 'emotion'\\? Add --columns label=NAME"):
        read_sentences(path, task="classify")


def test_an_unknown_header_is_not_learnt_as_a_text(file):
    path = file("Beitrag,Stimmung\n" + "so gut,gut\nso schlecht,schlecht\n" * 4, "a.csv")
    with pytest.raises(InputError, match="looks like a header"):
        read_sentences(path, columns="text,label")


@pytest.mark.parametrize(
    "cell", ["das ist\tso cool", "ich bin\nso happy", "a\tb\nc", 'so "cool"\t!']
)
def test_a_quoted_cell_of_a_tsv_file_may_hold_tabs_and_lines(file, cell):
    quoted = cell.replace('"', '""')
    path = file(f'id\ttext\tcity\n1\t"{quoted}"\tBonn\n2\twir haben Zeit\tUlm\n', "a.tsv")
    assert [(s.text, s.extra["city"]) for s in read_sentences(path)] == [
        (cell, "Bonn"),
        ("wir haben Zeit", "Ulm"),
    ]


@pytest.mark.parametrize("row", ["{};{};", "{};{}", "{},{}"])
def test_a_tsv_file_without_a_header_may_use_another_delimiter(file, row):
    rows = [("padam adipoli aanu", "Positive"), ("ishtam aayilla ketto", "Negative")]
    path = file("\n".join(row.format(*cells) for cells in rows), "a.tsv")
    assert [(s.text, s.label) for s in read_sentences(path)] == rows


def test_a_tsv_file_of_bare_texts_is_not_cut_into_columns(file):
    lines = ["padam adipoli aanu", "ishtam aayilla", "nale release undo machane"]
    assert texts(file("\n".join(lines), "a.tsv")) == lines


@pytest.mark.parametrize("line", ["#post-{}", "post-{}"])
def test_a_line_without_a_label_above_each_sentence_is_its_id(file, line):
    rows = f"{line.format(1)}\nhoy\tes\n#party\ten\n\n{line.format(2)}\nvamos\tes\n"
    assert read_sentences(file(rows)) == [
        Sentence("post-1", ("hoy", "#party"), ("es", "en")),
        Sentence("post-2", ("vamos",), ("es",)),
    ]


A, B = "ich habe ein meeting", "das ist so nice"


@pytest.mark.parametrize(
    ("content", "columns", "count"),
    [
        (f"1,{A},tweet,pos\n2,{B},tweet,neg\n3,{B},tweet,neg\n", "id,text,_,label", 3),
        (f"1,{A},neg\n2,{B},neg\n3,Comment,pos\n4,{B},neg\n", "id,text,label", 4),
        (f"Nr,Beitrag,Art,Mood\n1,{A},post,pos\n2,{B},comment,neg\n", "text=Beitrag", 2),
        (f"1,{A},review\n2,{B},spam\n3,{B},spam\n", "id,text,label", 3),
    ],
)
def test_a_row_of_data_with_a_columns_name_in_it_is_no_header(file, content, columns, count):
    with pytest.raises(InputError, match="which column holds the text"):
        read_sentences(file(content, "a.csv"))
    assert len(read_sentences(file(content, "a.csv"), columns=columns)) == count


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.csv", f"id,text,full_text\n1,{A},yes\n2,{B},no\n", [A, B]),
        ("a.csv", f"sentence,token,text\n1,abc,{A}\n2,def,{B}\n", [A, B]),
        ("a.csv", f"q,text\na,{A}\nQ,Text\n", [A, "Text"]),
        ("a.csv", "Sentence #,Word,POS\n1,Tom,NNP\n,s,POS\n", ["Tom s"]),
        ("a.csv", "sent,word,review\n1,ich,ok\n1,habe,ok\n2,so,ok\n", ["ich habe", "so"]),
        ("a.tsv", "text\tid\nsuper\t1\n#cricket = life\t2\n", ["super", "#cricket = life"]),
        ("a.tsv", f"text\tnote\n{A}\tx\n#cricket = life\t\n", [A, "#cricket = life"]),
    ],
)
def test_rows_that_look_like_something_else_are_read_as_they_are(file, name, content, expected):
    assert texts(file(content, name)) == expected


@pytest.mark.parametrize(
    ("content", "question"),
    [
        ("utterance,word\n1,ich\n1,habe\n2,so\n2,nice\n", "It may be 'utterance'"),
        (f"sent,word,comment\n1,kal,{A}\n1,aao,{B}\n", "token=word,sentence=sent"),
    ],
)
def test_words_beside_a_column_named_like_a_text_are_not_passed_over(file, content, question):
    with pytest.raises(InputError, match=question):
        read_sentences(file(content, "a.csv"))
