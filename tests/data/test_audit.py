import random
from dataclasses import replace

import pytest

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
        Sentence("bio", ("#NAME?", "x"), ("hi", "glyph"), ("X", "X"), ("O", "I-PER")),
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


def message(data, kind, **options):
    return [f["message"] for f in inspect_corpus(data, **options)["findings"] if f["kind"] == kind]


def test_repeats_say_how_far_they_agree():
    tags = ["N N V V", "N N V V", "N X V X"]
    repeats = [Sentence("1", tuple("abcd"), pos=tuple(own.split())) for own in tags]
    assert "75.0% of 8 tokens" in message(repeats, "conflicts")[0]


def retagged(sentences, layer, old, new):
    return [
        replace(s, **{layer: tuple(tag.replace(old, new) for tag in getattr(s, layer))})
        for s in sentences
    ]


@pytest.mark.parametrize(
    ("layer", "old", "new"), [("pos", "AUX", "VERB"), ("pos", "ADP", "PSP"), ("lang", "hi", "ur")]
)
def test_a_file_with_another_convention_is_named(sentences, layer, old, new):
    files = {"a": sentences[::3], "b": sentences[1::3]}
    files["c"] = retagged(sentences[2::3], layer, old, new)
    [said] = message(files, "conventions")
    assert f"{layer} conventions" in said
    assert "within 'c'" in said
    assert f"has {new!r} for {old!r}" in said


def test_sources_are_also_id_prefixes_and_groups(sentences):
    parts = {"a": sentences[::2], "b": retagged(sentences[1::2], "pos", "ADP", "PSP")}
    prefixed = [replace(s, id=f"{name}/{s.id}") for name, part in parts.items() for s in part]
    assert found(prefixed) == {"conventions": (2, ["a", "b"])}
    marked = [replace(s, extra={"by": name}) for name, part in parts.items() for s in part]
    assert (len(message(marked, "conventions", by="by")), found(marked)) == (1, {})


@pytest.mark.parametrize("noise", [0, 0.3])
@pytest.mark.parametrize("parts", [2, 10])
def test_one_convention_is_not_taken_for_several_however_noisy(sentences, parts, noise):
    rng = random.Random(0)
    noisy = [
        replace(s, pos=tuple("X" if rng.random() < noise else tag for tag in s.pos))
        for s in sentences
    ]
    assert "conventions" not in found({str(n): noisy[n::parts] for n in range(parts)})


def test_words_that_two_languages_spell_alike_are_no_convention():
    def source(code, tag):
        words = ("to", "me", "is", "the", "do", "hum")
        return [Sentence("1", (*words, str(n)), (code,) * 7, (tag,) * 7) for n in range(5)]

    assert "conventions" not in found({"a": source("en", "X"), "b": source("hi", "Y")})


def classified(counts):
    labels = [label for label, count in counts.items() for _ in range(count)]
    return [
        Sentence(str(n), (f"w{n}", "hai"), ("en", "hi"), label=label)
        for n, label in enumerate(labels)
    ]


def test_classified_texts_have_their_label_counts():
    report = inspect_corpus(classified({"bad": 3, "good": 4}))
    assert (list(report["labels"].items()), report["warnings"]) == ([("good", 4), ("bad", 3)], [])


def test_each_fault_of_classified_texts_is_found():
    texts = classified({"good": 80, "Good": 40, "bad": 80, "bda": 2, "spam": 1, None: 1})
    texts.append(replace(texts[0], id="again", label="bad"))
    assert found(texts) == {
        "duplicates": (1, ["again"]),
        "conflicts": (1, ["again"]),
        "no_labels": (1, ["203"]),
        "cased_labels": (1, []),
        "rare_labels": (2, []),
    }
    assert "'bda' (2, perhaps 'bad'), 'spam' (1)" in message(texts, "rare_labels")[0]


def test_one_class_throughout_may_be_a_dummy():
    assert list(found(classified({"neutral": 5}))) == ["dummy_labels"]
