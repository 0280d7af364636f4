from hypothesis import given, settings
from hypothesis import strategies as st
from seqeval.metrics.sequence_labeling import get_entities

from cscore.evaluation.entities import entities

TAGS = ["O", *(f"{mark}{kind}" for mark in "BIES" for kind in ("-PER", "-A-B", ""))]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(TAGS), max_size=12))
def test_entities_are_those_that_seqeval_finds(tags):
    assert entities(tags) == set(get_entities(tags))
