import datasets
import pytest

from cscore import InputError, Pair, Sentence, read_pairs, read_sentences

EXPECTED = [Sentence("0", ("Asha", "aayi"), ("other", "hi"), ner=("B-PER", "O"))]


@pytest.fixture
def dataset():
    rows = {"idx": [0], "words": [["Asha", "aayi"]], "lid": [["ne", "hin"]], "ner_tags": [[1, 0]]}
    labels = datasets.List(datasets.ClassLabel(names=["O", "B-PER"]))
    return datasets.Dataset.from_dict(rows).cast_column("ner_tags", labels)


def test_parquet_and_saved_data_sets_give_labels_by_name(dataset, tmp_path):
    dataset.to_parquet(tmp_path / "a.parquet")
    assert read_sentences(tmp_path / "a.parquet") == EXPECTED
    datasets.DatasetDict(train=dataset, test=dataset).save_to_disk(tmp_path / "saved")
    assert read_sentences(tmp_path / "saved/test") == EXPECTED
    with pytest.raises(InputError, match=r"Name one, as in .*saved/train"):
        read_sentences(tmp_path / "saved")


def test_a_hub_name_goes_to_load_dataset_with_its_split(dataset, tmp_path, monkeypatch):
    """`load_dataset` takes a folder laid out like a Hub repository in the place of a name."""
    monkeypatch.setattr(datasets.config, "HF_DATASETS_CACHE", tmp_path / "cache")
    monkeypatch.setattr(datasets.config, "HF_HUB_OFFLINE", True)
    (tmp_path / "repo").mkdir()
    dataset.to_parquet(tmp_path / "repo/test.parquet")
    assert read_sentences(f"hf:{tmp_path}/repo:default@test") == EXPECTED
    with pytest.raises(InputError, match=r"cannot be loaded .*dev"):
        read_sentences(f"hf:{tmp_path}/repo@dev")


def test_a_token_a_row_and_pairs(tmp_path):
    rows = {"sentence": [4, 4, 5], "token": ["a", "b", "c"]}
    datasets.Dataset.from_dict(rows).to_parquet(tmp_path / "a.parquet")
    assert read_sentences(tmp_path / "a.parquet") == [
        Sentence("4", ("a", "b")),
        Sentence("5", ("c",)),
    ]
    pairs = datasets.Dataset.from_dict({"premise": ["p"], "hypothesis": ["h"], "label": [0]})
    labels = datasets.ClassLabel(names=["contradiction", "entailment"])
    pairs.cast_column("label", labels).to_parquet(tmp_path / "b.parquet")
    assert read_pairs(tmp_path / "b.parquet") == [Pair("1", "p", "h", "contradiction")]


def test_a_damaged_file_is_a_message(file):
    with pytest.raises(InputError, match=r"a\.parquet: is not a whole Parquet file"):
        read_sentences(file("PAR1", "a.parquet"))


def test_a_layer_that_is_empty_throughout_holds_no_labels(tmp_path, file):
    blank = [["", ""], [""]]
    rows = {"words": [["Asha", "aayi"], ["ok"]], "lid": blank, "pos": blank, "ner": blank}
    datasets.Dataset.from_dict(rows).to_parquet(tmp_path / "test.parquet")
    bare = [Sentence("1", ("Asha", "aayi")), Sentence("2", ("ok",))]
    assert read_sentences(tmp_path / "test.parquet") == bare
    lines = '{"tokens": ["ok"], "ner": [""]}\n{"tokens": ["Asha", "aayi"], "ner": ["B-PER", ""]}'
    assert [s.ner for s in read_sentences(file(lines, "a.jsonl"))] == [("O",), ("B-PER", "O")]
