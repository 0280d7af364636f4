import pytest

from cscore.evaluation.tags import entities


@pytest.mark.parametrize(
    ("tags", "spans"),
    [
        ("B-PER I-PER O B-LOC", {("PER", 0, 1), ("LOC", 3, 3)}),
        ("I-PER I-PER B-PER", {("PER", 0, 1), ("PER", 2, 2)}),
        ("B-PER I-LOC", {("PER", 0, 0), ("LOC", 1, 1)}),
        ("O B-A-B I-A-B", {("A-B", 1, 2)}),
        ("", set()),
    ],
)
def test_an_entity_starts_at_b_or_at_a_new_type(tags, spans):
    assert entities(tags.split()) == spans
