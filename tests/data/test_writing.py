import csv
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cscore import InputError, Sentence, read_pairs, read_sentences, write_records

FORMATS = [".jsonl", ".conll", ".conllu", ".csv"]
AWKWARD = ["#", "#chai", '"', '""', '","', "'", "=1+1", "'=1", "@a", "-", "_", "NA", "007", ";"]
AWKWARD += [",", "|", "word", "token", "hi", "en", "1", "O", "New York", "कल", "\u200d", "a\u2028b"]
LABELS = {"lang": ["tr", "de", "other"], "pos": ["NOUN", "$", "#", "@"], "ner": ["O", "B-P", "I-P"]}


@st.composite
def corpora(draw):
    layers = draw(st.sets(st.sampled_from(sorted(LABELS)), min_size=1))
    ids = draw(st.sampled_from([["1", "2", "3"], ["3", "a b", "-x"]]))
    sentences = []
    for name in ids[: draw(st.integers(1, 3))]:
        tokens = tuple(draw(st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=4)))
        labels = {
            x: tuple(draw(st.sampled_from(LABELS[x])) for _ in tokens) for x in sorted(layers)
        }
        sentences.append(Sentence(name, tokens, **labels))
    return sentences


@pytest.mark.parametrize("suffix", FORMATS)
@given(written=corpora())
def test_awkward_corpora_round_trip(tmp_path_factory, suffix, written):
    path = tmp_path_factory.getbasetemp() / f"round-trip{suffix}"
    write_records(path, written)
    if suffix == ".conllu":  # its ids have no spaces
        written = [replace(sentence, id=sentence.id.replace(" ", "_")) for sentence in written]
    assert read_sentences(path) == written


@pytest.mark.parametrize("suffix", FORMATS)
def test_tokens_without_labels_round_trip(tmp_path, suffix):
    written = [Sentence("1", ("kal", "#chai")), Sentence("3", ("word",))]
    write_records(tmp_path / f"a{suffix}", written)
    assert read_sentences(tmp_path / f"a{suffix}") == written


def test_pairs_round_trip_through_csv(tmp_path, pairs):
    write_records(tmp_path / "a.csv", pairs)
    assert read_pairs(tmp_path / "a.csv") == pairs


def test_a_formula_stays_text_in_a_spreadsheet(tmp_path):
    write_records(tmp_path / "a.csv", [Sentence("1", ("=1+1", "@asha", "-", "ok"))])
    with (tmp_path / "a.csv").open(encoding="utf-8-sig") as table:
        assert [row["token"] for row in csv.DictReader(table)] == ["'=1+1", "'@asha", "-", "ok"]


@pytest.mark.parametrize(
    "records",
    [
        [Sentence("1", ("a\tb",), pos=("X",))],
        [Sentence("1", ("a",), pos=("X",)), Sentence("2", ("b",))],
    ],
)
def test_what_a_format_cannot_hold_is_refused_and_the_old_file_stays(file, records):
    path = file("old")
    with pytest.raises(InputError, match=r"cannot hold .* Write \.jsonl"):
        write_records(path, records)
    assert path.read_text() == "old"
