import pytest

from cscore import InputError, InputWarning, Sentence, read_predictions, read_verdicts

GOLD = [Sentence("1", ("ghar", "ja"), pos=("NOUN", "VERB"))]
BOTH = "sentence,token,pos,{}\n1,ghar,NOUN,ADJ\n1,ja,VERB,X\n"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        *(("p.csv", BOTH.format(n)) for n in ("prediction", "Pred", "POS (predicted)", "pred_tag")),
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
def test_columns_that_pass_over_the_predictions_get_a_warning(file, columns):
    with pytest.warns(InputWarning, match="'pos' is scored, not 'prediction'"):
        read_predictions(
            file(BOTH.format("prediction"), "p.csv"), GOLD, task="pos", columns=columns
        )
