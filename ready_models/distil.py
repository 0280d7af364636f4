"""The stage `distil`: train a pair's student, measure it, and put it into the package."""

import random
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from cscore.catalogue.download import Downloads
from cscore.data.records import LAYER_OF, Sentence
from cscore.data.seen import Seen
from cscore.files import read_json, write_json, write_text
from cscore.models.card import CARD, WORDFREQ, Credit
from cscore.models.folder import save_model
from cscore.models.ready import ReadySettings, ReadyTagger, Vocabulary, hashed
from cscore.models.ready.layers import Tags
from cscore.models.student.tagger import by_sentence
from cscore.models.student.training import Shape, SoftExample, common_features, learn
from cscore.ready.corpora import Corpora, written_sentences
from cscore.ready.pipeline import SCORES, load
from cscore.ready.recipes import RECIPES, hindi_entities
from cscore.ready.teacher import ENCODER
from cscore.settings import DEFAULT_SEED
from cscore.text.languages import NEUTRAL
from cscore.text.scripts import LATIN, script_of
from ready_models import names as name_lists
from ready_models.card import card
from ready_models.copies import Copier
from ready_models.pools import pool_text
from ready_models.teach import LABELLED
from ready_models.tests import kept_out, measured, tests_of
from ready_models.word_facts import word_facts

_FEATURES, _WIDTH, _CONVOLUTIONS, _DROPOUT = 88_000, 96, 4, 0.2
# In each round the student meets a new copy of each taught sentence, and of some labelled ones.
_ROUNDS, _LABELLED_A_ROUND = 10, 5000
_TRANSLITERATOR = Credit("cscore's Hindi transliterator", "the sources on its card", "CC BY-SA 4.0")
_SCRIPTS = {"hi-en": {LATIN, "Devanagari"}, "es-en": {LATIN}}


def distil(pair: str) -> None:
    corpora, settings = Corpora(Downloads.of_workspace()), ReadySettings(start=pair)
    out_of_bounds = kept_out(pair, Corpora(corpora.downloads))
    student = trained_student(settings, corpora, out_of_bounds)
    credits = [*corpora.credits.values(), ENCODER, WORDFREQ, *name_lists.CREDITS]
    credits += [_TRANSLITERATOR] if pair == "hi-en" else []
    shutil.rmtree(settings.folder, ignore_errors=True)
    save_model(student, settings.folder, trained_on=pair, corpora=credits)
    Seen().plus(RECIPES[pair](corpora)["pos"]).write(settings.folder)
    scores = measured(load(pair), tests_of(pair, corpora, "test"))
    scores_at_best = read_json(LABELLED / pair / "teacher.json")
    write_json(settings.folder / SCORES, {"fast": scores, "best": scores_at_best})
    write_text(settings.folder / CARD, card(pair, credits))


def trained_student(
    settings: ReadySettings, corpora: Corpora, out_of_bounds: Sequence[Sentence]
) -> ReadyTagger:
    pair, names = settings.start, name_lists.Names.of(settings.start)
    tags, taught = _taught(pair, corpora)
    sentences = _labelled_corpora(pair, corpora)
    labelled = [SoftExample(s.tokens, _with_labels(None, s, tags)) for s in sentences if s.tokens]
    columns = [(task, tag) for task in tags for tag in tags[task]]
    copier = Copier(pair, columns, names, random.Random(DEFAULT_SEED))
    repeated = [taught[s.tokens] for s in written_sentences(pair)] * 5
    repeated += [taught[s.tokens] for s in RECIPES[pair](corpora).get("lid", ())]
    rounds = [[*_round(copier, [*taught.values(), *repeated], labelled)] for _ in range(_ROUNDS)]

    text = [s for part in pool_text(pair, corpora, out_of_bounds).values() for s in part]
    facts = word_facts(pair, names, [*text, *sentences])
    words, firsts = np.unique(hashed(facts), return_index=True)
    everyday = [name for listed in vars(names).values() for name in listed if listed[name] > 2]
    seen = [e.words for e in (*taught.values(), *labelled, *rounds[0])] + [everyday] * 5
    features = np.unique(hashed(common_features(seen, _FEATURES)))
    vocabulary = Vocabulary(features, words, np.array([*facts.values()], np.uint32)[firsts])

    shape = Shape([*map(len, tags.values())], _WIDTH, _CONVOLUTIONS, _DROPOUT)
    examples = [example for copies in rounds for example in copies]
    weights = learn(examples, vocabulary.table, 1, DEFAULT_SEED, shape)
    weights["corrections"] = np.zeros((0, len(columns)), np.float32)
    scripts = frozenset(_SCRIPTS[pair])
    return ReadyTagger("ner", settings, tags, vocabulary, weights, hashed([]), scripts=scripts)


def _round(
    copier: Copier, taught: list[SoftExample], labelled: list[SoftExample]
) -> Iterator[SoftExample]:
    for example in (*taught, *copier.rng.sample(labelled, _LABELLED_A_ROUND)):
        yield copier.copy(example, new_names=0.3)
    for example in taught:
        if copier.entities(example):
            yield copier.copy(example, new_names=1)


def _taught(
    pair: str, corpora: Corpora
) -> tuple[dict[str, list[str]], dict[tuple[str, ...], SoftExample]]:
    """The teacher's probabilities, except in a layer where a corpus has labels."""
    pool = read_json(LABELLED / pair / "pool.json")
    probabilities = np.load(LABELLED / pair / "probabilities.npy").astype(np.float32)
    tables = by_sentence(probabilities, pool["sentences"])
    taught = dict(zip(map(tuple, pool["sentences"]), tables, strict=True))
    for train in RECIPES[pair](corpora).values():
        for sentence in train:
            taught[sentence.tokens] = _with_labels(taught[sentence.tokens], sentence, pool["tags"])
    return pool["tags"], {words: SoftExample(words, table) for words, table in taught.items()}


def _labelled_corpora(pair: str, corpora: Corpora) -> list[Sentence]:
    """All of the corpora that the teacher read a sample of. Each lacks a layer or two."""
    sentences = corpora.treebank("UD English EWT", "en")
    for name in ("Broad Twitter Corpus", "WNUT-17", "Universal NER, English EWT"):
        sentences += corpora.entities(name)
    if pair == "es-en":
        return sentences + corpora.treebank("UD Spanish GSD", "es") * 2
    for sentence in hindi_entities(corpora):
        words = zip(sentence.tokens, sentence.labels("ner"), strict=True)
        scripts = [script_of(word) if tag == "O" else None for word, tag in words]
        ids = [{"Devanagari": "hi", LATIN: "en"}.get(script or "", NEUTRAL) for script in scripts]
        sentences.append(replace(sentence, lang=tuple(ids)))
    return sentences


def _with_labels(
    table: NDArray[np.float32] | None, sentence: Sentence, tags: Tags
) -> NDArray[np.float32]:
    """A layer that neither the table nor the sentence has is all zeros, which teaches nothing."""
    layers, start = [], 0
    for task, known in tags.items():
        if labels := getattr(sentence, LAYER_OF[task]):
            layers.append(np.array(labels)[:, None] == np.array(known))
        elif table is None:
            layers.append(np.zeros((len(sentence.tokens), len(known))))
        else:
            layers.append(table[:, start : start + len(known)])
        start += len(known)
    return np.hstack(layers, dtype=np.float32)


if __name__ == "__main__":
    distil(sys.argv[1])
