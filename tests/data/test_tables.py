import pytest

from cscore import InputError, InputWarning, Pair, Sentence, read_pairs, read_sentences

CLEAN = 'sentence,token,lang,pos\n1,ghar,hi,NOUN\n1,",",univ,X\n2,NA,en,X\n2,"""",,X\n'
EXPECTED = [
    Sentence("1", ("ghar", ","), ("hi", "other"), pos=("NOUN", "X")),
    Sentence("2", ("NA", '"'), ("en", "other"), pos=("X", "X")),
]
SEMICOLONS = CLEAN.replace(",", ";").replace('";"', ",")
TABS = CLEAN.replace(",", "\t").replace('"\t"', '","')


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", CLEAN),
        ("a.CSV", "\ufeff" + CLEAN.replace("\n", "\r\n")),
        ("a.csv", SEMICOLONS),
        ("a.csv", "sep=;\n" + SEMICOLONS),
        ("a.csv", TABS),
        ("a.tsv", TABS),
        ("a.txt", TABS),
        ("a.txt", CLEAN),
        ("a.tsv", SEMICOLONS),
        (
            "a.csv",
            CLEAN.replace("sentence,token,lang,pos", " Sentence # ,WORD,Language ID,POS tag"),
        ),
        ("a.csv", CLEAN.replace("sentence,token,lang,pos", "id,word,bhasha,tag")),
        ("a.csv", CLEAN.replace("hi,NOUN", " Hindi , noun ")),
        ("a.csv", CLEAN.replace("\n", "\n,,,\n")),
        ("a.csv", "Token and POS list,,,\nMay 2026\n\n" + CLEAN),
        ("a.csv", "".join(f",{line},,\n" for line in CLEAN.splitlines())),
        ("a.csv", CLEAN.replace('\n1,","', '\n,","').replace('\n2,""', '\n,""')),
        ("a.csv", CLEAN.replace("\n2,NA", "\nsentence,token,lang,pos\n2,NA")),
        ("a.csv", 'pos,token,lang\nNOUN,ghar,hi\nX,",",univ\n,,\nX,NA,en\nX,""""\n'),
    ],
)
def test_a_spreadsheet_as_people_save_it_reads_as_the_clean_one(file, name, content):
    assert read_sentences(file(content, name), task="pos") == EXPECTED


def test_columns_and_languages_can_be_named(file):
    path = file("Shabd,Word,Bhasha,Mine\nghar,house,L2,NOUN\n$,$,sym,X\n", "a.csv")
    columns, languages = "token=shabd,lang=Bhasha,pos=Mine", {"l2": "Hindi", "SYM": "other"}
    assert read_sentences(path, columns=columns, languages=languages) == [
        Sentence("1", ("ghar", "$"), ("hi", "other"), pos=("NOUN", "X"))
    ]


def test_a_text_column_is_split_into_words(file):
    [sentence] = read_sentences(file('id,Text,likes\n7,"chalo,\nghar",3\n', "a.csv"))
    assert sentence == Sentence("7", ("chalo", ",", "ghar"))


def test_a_headerless_file_is_told_by_its_labels(file):
    [sentence] = read_sentences(file("# sent_id = s9\n1 Asha B-PER PROPN ne\n2 aayi O VERB hi\n"))
    assert sentence == Sentence(
        "s9", ("Asha", "aayi"), ("other", "hi"), ("PROPN", "VERB"), ("B-PER", "O")
    )


def test_quotes_in_a_column_file_are_tokens(file):
    [sentence] = read_sentences(file('"\tX\n"ok"\tX\n"\tX\n'), task="pos")
    assert sentence.tokens == ('"', '"ok"', '"')


def test_missing_tweets_are_left_out_and_counted(file):
    path = file("not found\tO\n\nek\tO\n \tO\n\nnot found\tO\n")
    with pytest.warns(InputWarning) as caught:
        assert read_sentences(path, task="ner") == [Sentence("2", ("ek", " "), ner=("O", "O"))]
    assert [str(warning.message).partition(", ")[2] for warning in caught] == [
        "line 1: missing sentences ('not found') are left out. (2 in all)",
    ]


def test_marked_ends_keep_neighbouring_entities_apart(file):
    [sentence] = read_sentences(file("a I-P\nb E-P\nc I-P\nd L-P\ne u-p\n"), task="ner")
    assert sentence.ner == ("B-P", "I-P", "B-P", "I-P", "B-P")


@pytest.mark.parametrize(
    ("name", "content", "columns", "message"),
    [
        ("a.csv", "ghar,hi,NOUN\n", None, "line 1: which column holds the text or the words"),
        ("a.csv", 'token,pos\n",X\nek,X\n', None, "line 2: a quote is not closed"),
        ("a.csv", 'token,pos\n"a,X\nb",X\n', None, "line 2: a token runs over several lines"),
        ("a.csv", "token,pos\n,,X\n", None, "line 2: 3 column"),
        ("a.csv", "sent,token,pos\n1,a,X\n2,b,X\n1,c,X\n", None, "line 4: .* used at line 2"),
        ("a.csv", "token,pos,upos\na,X,X\n", None, "which column holds the pos: 'pos', 'upos'"),
        ("a.csv", "token,pos\na,X\n", "token=Token,pos=Gold", "no column is called 'Gold'"),
        ("a.csv", "Shabd,Varg\n" + "a,X\n" * 9, "token,pos", "line 1: this looks like a header"),
        ("a.conll", "Shabd\tBhasha\tVarg\n" + "a\ten\tX\n" * 9, None, "looks like a header"),
        ("a.conll", "".join(f"X w{i}\n" for i in range(30)), None, "cannot tell"),
        ("a.conll", "".join(f"w l{i % 55} X\n" for i in range(60)), "token,lang,pos", "line 51"),
        ("a.conll", "a X\n" * 20_001, None, "line 1: a sentence of more than 20,000"),
        ("a.conll", "a X\n" + "b" * 10_001 + " X\n", None, "line 2: a token has more than"),
        ("a.csv", "premise,hypothesis\na,b\n", None, "--task nli"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_ambiguous_table_is_refused(file, name, content, columns, message):
    with pytest.raises(InputError, match=message):
        read_sentences(file(content, name), task="pos", columns=columns)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (tmp_path / "a.conll").open("wb") as huge:
        huge.truncate(200_000_001)
    with pytest.raises(InputError, match="larger than 200 MB"):
        read_sentences(tmp_path / "a.conll")


PREMISE = 'ASHA : "chalo ## DEV : ok'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.tsv", f"Premise\tHypothesis\tLabel\n{PREMISE} ## \th\tcontradictory\n"),
        (
            "a.tsv",
            "en\tLabel\t\tPremise\tHypothesis\t\tPremise\tHypothesis\n"
            f"en\tcontradiction\t\t{PREMISE} ## \th\t\tx\ty\n",
        ),
        (
            "a.csv",
            'Pairs\n\nlabel;premise;hypothesis\nContradiction;"ASHA : ""chalo ## DEV : ok";h',
        ),
    ],
)
def test_pairs_in_tables_and_in_both_gluecos_layouts(file, name, content):
    assert read_pairs(file(content, name)) == [Pair("1", PREMISE, "h", "contradiction")]


def test_an_unnamed_sentence_column_is_asked_for(file):
    path = file("Satz;Wort;Wortart\n" + "".join(f"{i // 4};w{i};X\n" for i in range(40)), "a.csv")
    with pytest.raises(InputError, match=r"where does a sentence end\? .* It may be 'Satz'"):
        read_sentences(path, columns="token=Wort,pos=Wortart")
    assert len(read_sentences(path, columns="sentence=Satz,token=Wort,pos=Wortart")) == 10


def test_token_numbers_are_not_sentence_ids_after_a_sentence_of_one_word(file):
    path = file("ID;Token;POS\n1;ja;INTJ\n;;\n1;ben;PRON\n2;var;VERB\n", "a.csv")
    assert [s.tokens for s in read_sentences(path)] == [("ja",), ("ben", "var")]


def test_raw_text_that_uses_column_names_is_not_csv(file):
    path = file("ben geldim\nform, text, falan filan\nSchule bitti\n", "a.txt")
    assert [s.tokens[0] for s in read_sentences(path)] == ["ben", "form", "Schule"]


def test_a_lone_text_column_keeps_its_commas(file):
    path = file('Text\nja, tamam\n"so; gut"\n', "a.csv")
    assert [s.tokens for s in read_sentences(path)] == [("ja", ",", "tamam"), ("so", ";", "gut")]


def test_a_json_line_keeps_its_sentence_id(file):
    path = file(
        '{"sentence_id": 7, "tokens": ["a"]}\n{"sentence": "b", "tokens": ["b"]}', "a.jsonl"
    )
    assert [s.id for s in read_sentences(path)] == ["7", "2"]
