"""Training, tagging and scoring on DataFrames."""

import pandas
import pytest

import cscore

POSTS = pandas.DataFrame({"text": ["mast movie", "bekaar movie"] * 5, "label": ["good", "bad"] * 5})


@pytest.fixture(scope="module")
def pipeline(tmp_path_factory):
    folder = tmp_path_factory.mktemp("frames") / "model"
    cscore.save_model(cscore.train_tagger(POSTS, task="classify"), folder)
    return cscore.load(folder)


@pytest.mark.filterwarnings("ignore:.*have no language ids")
def test_a_tagged_frame_is_scored_against_its_own_gold_labels(pipeline):
    gold = pandas.DataFrame(
        {"text": ["mast hai", "bekaar hai", "mast"], "label": ["good", "bad", "bad"]}
    )
    tagged = pipeline.table(gold)
    for truth in (gold, tagged):
        scores = cscore.score_tags(truth, tagged, task="classify")
        assert scores["overall"]["accuracy"] == pytest.approx(2 / 3)
    with pytest.raises(cscore.InputError, match="no second column of labels"):
        cscore.score_tags(gold, gold, task="classify")


def test_frames_of_tokens_and_of_pairs_train_too(pairs):
    words = pandas.DataFrame(
        {"sentence": [1, 1, 2, 2], "token": ["kal", "ok"] * 2, "lang": ["hi", "en"] * 2}
    )
    assert cscore.train_tagger(words, task="lid").tag([["kal", "ok"]]) == [["hi", "en"]]
    frame = pandas.DataFrame(
        [{"premise": p.premise, "hypothesis": p.hypothesis, "label": p.label} for p in pairs]
    )
    assert cscore.train_entailment(frame).predict(pairs) == cscore.train_entailment(pairs).predict(
        pairs
    )


def test_a_second_text_of_a_tagged_frame_gets_its_own_tokens(pipeline):
    frame = pandas.DataFrame({"q": ["mast movie"], "a": ["bekaar hai yaar"]})
    twice = pipeline.table(pipeline.table(frame, text="q"), text="a")
    assert twice.loc[0, ["label", "predicted_label"]].tolist() == ["good", "bad"]
    assert twice.loc[0, "predicted_tokens"] == ["bekaar", "hai", "yaar"]


@pytest.mark.parametrize("given", [["kal"], pandas.Series(["kal"]), None, float("nan")], ids=type)
def test_what_is_no_text_and_no_frame_gets_a_plain_error(pipeline, given):
    for call in (pipeline, pipeline.table):
        with pytest.raises(cscore.InputError, match="DataFrame"):
            call(given)


@pytest.mark.parametrize("given", [["kal"], pandas.Series(["kal"]), "posts.csv"], ids=type)
def test_so_does_training_data_of_another_kind(given):
    with pytest.raises(cscore.InputError, match="DataFrame"):
        cscore.train_tagger(given, task="lid")


def test_records_from_an_iterator_are_not_used_up_by_the_check(sentences, tmp_path):
    cscore.write_records(tmp_path / "a.jsonl", iter(sentences))
    assert cscore.read_sentences(tmp_path / "a.jsonl") == sentences
