"""One stage prepares every corpus, and only those that need it."""

import re
from pathlib import Path

import pytest

from cscore import write_records
from pipeline import layout


@pytest.fixture
def prepared(run, sentences, capsys):
    """Prepares corpora, and gives the names of those that were made anew."""
    write_records("data/own/mine.jsonl", sentences[:40])
    corpora = {"mine": {"task": "pos", "path": "data/own/mine.jsonl"}}

    def prepared(*names):
        run({"audit": list(names)}, {}, corpora=corpora)
        return re.findall(r"(\w+): [\d,]+ items", capsys.readouterr().err)

    assert prepared("mine", "sample_nli") == ["mine", "sample_nli"]
    return prepared


@pytest.mark.parametrize("file", ["data/own/mine.jsonl", "data/prepared/mine/items.jsonl"])
def test_a_corpus_is_made_again_once_its_file_or_its_output_has_changed(prepared, file):
    assert prepared("mine", "sample_nli") == []
    Path(file).write_text(Path(file).read_text().replace("NOUN", "VERB", 1))
    assert prepared("mine", "sample_nli") == ["mine"]


def test_a_corpus_that_nothing_names_any_more_is_removed(prepared):
    assert prepared("sample_nli") == []
    assert [path.name for path in layout.PREPARED.iterdir()] == ["sample_nli"]
    assert [path.stem for path in layout.CHECKSUMS.iterdir()] == ["sample_nli"]
