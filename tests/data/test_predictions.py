import pytest

from cscore import InputError, Pair, Sentence, read_predictions, read_verdicts

GOLD = [Sentence("1", ("ghar", "ja"), pos=("NOUN", "VERB"))]
BOTH = "sentence,token,pos,{}\n1,ghar,NOUN,ADJ\n1,ja,VERB,X\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("p.csv", BOTH.format(n)) for n in ("prediction", "Pred", "POS (predicted)", "y_hat")),
        ("p.tsv", "token\tlabel\tprediction\nghar\tNOUN\tADJ\nja\tVERB\tX\n"),
        ("p.jsonl", '{"tokens": ["ghar", "ja"], "pos": ["NOUN", "VERB"], "pred": ["ADJ", "X"]}'),
    ],
)
def test_predictions_are_read_and_not_the_gold_labels_beside_them(file, name, content):
    assert read_predictions(file(content, name), GOLD, task="pos")[0].pos == ("ADJ", "X")


def test_the_same_holds_for_entailment(file):
    path = file("id,label,prediction\n1,entailment,contradiction\n", "p.csv")
    assert read_verdicts(path)[0].label == "contradiction"


def test_two_columns_of_predictions_need_a_choice(file):
    path = file("token,pred,predicted_pos\nghar,A,B\nja,A,B\n", "p.csv")
    with pytest.raises(InputError, match="--pred-columns pos=NAME"):
        read_predictions(path, GOLD, task="pos")
    assert read_predictions(path, GOLD, task="pos", columns="pos=pred")[0].pos == ("A", "A")


@pytest.mark.parametrize("columns", ["pos=pos", "sentence,token,pos,_"])
def test_columns_that_choose_the_gold_labels_are_refused(file, columns):
    path = file(BOTH.format("prediction"), "p.csv")
    with pytest.raises(InputError, match=r"'pos' holds the gold labels.*'pos', 'prediction'"):
        read_predictions(path, GOLD, task="pos", columns=columns)


@pytest.mark.parametrize("gold", [[], [Pair("1", "p", "h", "entailment")]])
def test_so_are_those_for_entailment(file, gold):
    path = file('{"id": "1", "label": "entailment", "guess": "contradiction"}', "p.jsonl")
    with pytest.raises(InputError, match="'label' holds the gold labels"):
        read_verdicts(path, gold, columns="label=label")


def test_a_column_that_names_the_model_holds_no_predictions(file):
    path = file("token,pos,system,pred_prob\nghar,ADJ,bert,0.9\nja,X,bert,0.4\n", "p.csv")
    assert read_predictions(path, GOLD, task="pos")[0].pos == ("ADJ", "X")


def test_labels_are_renamed_before_they_are_checked(file):
    labels = {"LABEL_0": "O", "PERSON": "PER", "misc": "O"}
    path = file("Raj S-Person\nji LABEL_0\nEid S-MISC\n")
    assert read_predictions(path, [], task="ner", labels=labels)[0].ner == ("B-PER", "O", "O")
    verdicts = read_verdicts(file("true\n0\n"), labels={"true": "entailed", "0": "contradiction"})
    assert [verdict.label for verdict in verdicts] == ["entailment", "contradiction"]


def test_a_column_added_to_a_taggers_output_is_not_taken_for_a_copy(file):
    row = '{"tokens": ["ghar", "ja"], "pos": ["NOUN", "VERB"], "predicted_layers": ["lang"]'
    plain, added = file(row + "}", "a.jsonl"), file(row + ', "guess": ["X", "X"]}', "b.jsonl")
    marks = [read_predictions(path, GOLD, task="pos")[0].predicted for path in (plain, added)]
    assert marks == [("lang",), None]
