import pytest

from cscore import Sentence, train_tagger


@pytest.mark.parametrize("kind", ["crf", "encoder"])
@pytest.mark.parametrize(
    ("weights", "tag"), [((None, None), "A"), (((1, 0), None), "B"), ((None, (1, 9)), "B")]
)
def test_a_tag_counts_as_often_as_its_weight(kind, weights, tag, tiny_encoder):
    often, once = (
        Sentence("", ("x", "y"), pos=("X", own), loss_weights=weight)
        for own, weight in zip("AB", weights, strict=True)
    )
    encoder = {"source": tiny_encoder, "epochs": 20, "learning_rate": 0.005}
    settings = encoder if kind == "encoder" else {}
    model = train_tagger([often] * 3 + [once], task="pos", model=kind, dev=[], settings=settings)
    assert model.tag([["x", "y"]]) == [["X", tag]]
