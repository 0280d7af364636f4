"""A file that is read with a visitor's corrections."""

from dashboard.corrected import Corrected, Corrections


def read(name, text, **corrections):
    return Corrected(name, text.encode(), Corrections(**corrections)).items(pairs=True)


def test_pairs_get_their_columns_and_labels():
    roles = {"column1": "premise", "column2": "hypothesis", "column3": "tag"}
    labels = {"tag": {"1": "entailment", "0": "contradiction"}}
    text = "Baat,Daava,Sach\nA : kal aao,A ne bulaya,1\nA : mat aao,A ne bulaya,0\n"
    pairs = read("mine.csv", text, header=True, roles=roles, labels=labels)
    assert [(pair.premise, pair.label) for pair in pairs] == [
        ("A : kal aao", "entailment"),
        ("A : mat aao", "contradiction"),
    ]


def test_lists_of_numbers_get_their_names():
    text = '{"tokens": ["Asha", "aayi"], "y": [1, 0]}\n{"tokens": ["haan"], "y": [0]}\n'
    labels = {"ner": {"1": "B-PER", "0": "O"}}
    sentences = read("mine.jsonl", text, roles={"tokens": "token", "y": "ner"}, labels=labels)
    assert [sentence.ner for sentence in sentences] == [("B-PER", "O"), ("O",)]


def test_a_column_that_is_skipped_gives_no_labels_and_late_rows_are_renamed_too():
    roles = {"column1": "token", "column2": "_", "column3": "pos"}
    text = "kal\thi\tN\n\n" * 2500
    sentences = read("mine.conll", text, roles=roles, labels={"pos": {"N": "NOUN"}})
    assert [(sentence.lang, sentence.pos) for sentence in sentences] == [(None, ("NOUN",))] * 2500


def test_a_texts_label_of_two_words_is_renamed_whole():
    text, roles = "text,label\nmast movie,very good\nok ok,good\n", {"text": "text", "label": "tag"}
    sentences = read("mine.csv", text, roles=roles, labels={"tag": {"very good": "top"}})
    assert [sentence.label for sentence in sentences] == ["top", "good"]
