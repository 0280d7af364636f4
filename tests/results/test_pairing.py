import pytest
from pytest import approx

from cscore import InputError, read_result
from cscore.results.pairing import paired


@pytest.fixture
def stored(root):
    return lambda name: read_result(root / f"metrics/reference/{name}.json")


def test_the_counts_give_the_difference_of_the_stored_scores(stored):
    own, moved = stored("benchmark/enbn_icon_pos-crf"), stored("transfer/enhi_to_enbn")
    difference = paired(own, moved)["switch"]["en>bn"]
    first, second = (result.scores["switch"]["en>bn"]["accuracy"] for result in (own, moved))
    assert difference["accuracy"] == approx(second - first)
    assert difference["accuracy_ci"][0] < second - first < difference["accuracy_ci"][1] < 0


def test_a_run_does_not_differ_from_itself(stored):
    result = stored("benchmark/enhi_tw_ner-crf")
    assert paired(result, result)["overall"]["f1_ci"] == [0, 0]


@pytest.mark.parametrize(
    ("other", "cause"), [("enhi_lid-crf", "different data"), ("enhi_tw_pos-minilm", "folds")]
)
def test_runs_on_other_items_are_refused(stored, other, cause):
    with pytest.raises(InputError, match=cause):
        paired(stored("benchmark/enhi_tw_pos-crf"), stored(f"benchmark/{other}"))
