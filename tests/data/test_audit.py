from dataclasses import replace

from cscore import Pair, Sentence, inspect_corpus


def found(data):
    return {f["kind"]: (f["count"], f["examples"]) for f in inspect_corpus(data)["findings"]}


def test_a_clean_corpus_has_its_counts_and_no_findings(sentences):
    report = inspect_corpus(sentences)
    assert (report["sentences"], report["tokens"], report["warnings"]) == (335, 4190, [])
    assert sum(report["languages"].values()) == sum(report["tags"]["pos"].values()) == 4190


def test_each_planted_fault_is_found_and_named(sentences):
    first = sentences[0]
    dirty = [
        *sentences,
        replace(first, id="clash", pos=("NUON", *first.pos[1:])),
        Sentence("bio", ("#NAME?", "x"), ("hi", "emoji"), ("X", "X"), ("O", "I-PER")),
    ]
    assert found(dirty) == {
        "duplicates": (1, ["clash"]),
        "conflicts": (1, ["clash"]),
        "invalid_bio": (1, ["bio"]),
        "spreadsheet": (1, ["bio"]),
        "rare_labels": (1, []),
        "unknown_languages": (1, []),
    }
    assert "'NUON' (1, perhaps 'NOUN')" in " ".join(inspect_corpus(dirty)["warnings"])


def test_splits_are_compared_and_a_masked_one_is_flagged(sentences):
    masked = [replace(s, pos=("NOUN",) * len(s.tokens)) for s in sentences[99:110]]
    findings = found({"train": sentences[:100], "test": masked})
    assert findings["overlap"] == (1, ["100"])
    assert "dummy_labels" in findings


def test_iob1_is_not_called_invalid():
    iob1 = Sentence("1", ("a", "b", "c"), ("en",) * 3, ner=("I-P", "B-P", "O"))
    assert list(found([iob1])) == ["iob1"]


def test_pairs_that_share_a_premise_across_splits():
    train = [Pair("1", "p", "h", "entailment"), Pair("2", "p", "h", "contradiction")]
    assert found({"train": train, "test": [Pair("3", "p", "g"), Pair("4", "q", "g")]}) == {
        "duplicates": (1, ["2"]),
        "premises": (1, ["2"]),
        "conflicts": (1, ["2"]),
        "overlap": (1, ["3"]),
    }
