"""Outside data for a `pair` model, as in Chakravarthy et al.

Monolingual pairs are added to training (section 4.2), and unlabelled text adapts the encoder.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, zip_longest
from pathlib import Path
from typing import Any

import numpy as np
from transformers import AutoModelForMaskedLM, AutoModelForSequenceClassification

from cscore.cache import cached_folder, model_key
from cscore.catalogue import resources
from cscore.data.duplicates import without_duplicates
from cscore.data.records import CONTRADICTION, ENTAILMENT, Pair, Sentence
from cscore.files import read_json, write_json
from cscore.fingerprints import module_digest
from cscore.models.entailment import RewritingSettings
from cscore.models.entailment.pair import PairSettings
from cscore.models.entailment.rewriting import Rewriter
from cscore.models.neural import adaptation
from cscore.models.neural.encoders import load_config, load_model
from cscore.models.neural.pairs import verdict_outputs
from cscore.models.neural.revisions import commit_of
from cscore.text.tokenizer import tokenize
from cscore.text.transliteration import DEVANAGARI_WORD, shipped_transliterator
from cscore.text.turns import parse_turns

_CODE = module_digest(__name__, "tokenizers", "torch", "transformers")
# Adaptation overwrites what a model has learnt of NLI, and fine-tuning does not bring that back.
_GENTLE_RATE = 1e-5


def extra_pairs(
    train: Sequence[Pair], settings: PairSettings, seed: int
) -> tuple[list[Pair], dict[str, dict[str, int]]]:
    """The pairs, and how many were asked of each source and taken from it. `train` is worded as
    the model reads it."""
    pairs, record = [], {}
    for name, asked in _counts(settings).items():
        offered = resources.nli_pairs(name)
        if name == "xnli_hi":
            offered = _in_the_script_of(train, offered, settings)
        if settings.extra_selection == "similar":
            offered = _most_similar_first(offered, train)
        else:
            offered = random.Random(f"{seed}/{name}").sample(offered, len(offered))
        sides = ([p for p in offered if p.label == label] for label in (ENTAILMENT, CONTRADICTION))
        taken = [pair for pair in chain(*zip_longest(*sides)) if pair][:asked]
        pairs += taken
        record[name] = {"asked": asked, "taken": len(taken)}
    return pairs, record


def _in_the_script_of(
    train: Sequence[Pair], hindi: list[Pair], settings: PairSettings
) -> list[Pair]:
    """XNLI's Hindi is in Devanagari but for some hypotheses, which are in Roman letters."""
    if 2 * sum(bool(DEVANAGARI_WORD.search(pair.hypothesis)) for pair in train) > len(train):
        native = RewritingSettings(kind=settings.kind, source=settings.source, script="devanagari")
        return Rewriter.open(native, "cpu").rewritten(hindi)

    def roman(text: str) -> str:
        return shipped_transliterator().to_roman(text).replace("।", ".")

    return [replace(p, premise=roman(p.premise), hypothesis=roman(p.hypothesis)) for p in hindi]


def _counts(settings: PairSettings) -> dict[str, int]:
    """Sources that are given no count share `extra_pairs`."""
    given = {name: count for name, _, count in (entry.partition(":") for entry in settings.extra)}
    sharing = [name for name, count in given.items() if not count]
    shares = {n: len(range(i, settings.extra_pairs, len(sharing))) for i, n in enumerate(sharing)}
    return {name: int(count) if count else shares[name] for name, count in given.items()}


def _most_similar_first(offered: list[Pair], train: Sequence[Pair]) -> list[Pair]:
    """By the cosine of character n-grams with the mean of the training pairs."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = [f"{pair.premise} {pair.hypothesis}" for pair in [*offered, *train]]
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 4)).fit_transform(texts)
    centre = np.asarray(vectors[len(offered) :].mean(axis=0)).ravel()
    return [offered[i] for i in np.argsort(-(vectors[: len(offered)] @ centre), kind="stable")]


def adapted_source(
    settings: PairSettings, held_out: Sequence[Pair], seed: int, device: str
) -> tuple[str, dict[str, Any] | None]:
    """The encoder to start from, and the record of its adaptation if it has one. The text that it
    adapts to is cleared of the `held_out` pairs."""
    if not settings.adapt:
        return settings.source, None
    texts = {turn.text for pair in held_out for turn in parse_turns(pair.premise)}
    texts |= {pair.hypothesis for pair in held_out}
    avoided = [Sentence("", tuple(words)) for words in map(tokenize, sorted(texts)) if words]
    offered = [sentence for pool in settings.adapt for sentence in resources.sentences(pool)]
    clear = without_duplicates(offered, of=avoided)
    text = random.Random(seed).sample(clear, len(clear))[: settings.adapt_sentences]
    source, epochs = settings.source, settings.adapt_epochs
    revision = commit_of(source, settings.revision)

    def build(folder: Path) -> None:
        knows_nli = verdict_outputs(load_config(source, revision))
        rate = _GENTLE_RATE if knows_nli else adaptation.LEARNING_RATE
        record = adaptation.adapt(
            source,
            text,
            folder,
            epochs=epochs,
            seed=seed,
            device=device,
            revision=revision,
            learning_rate=rate,
        )
        write_json(folder / adaptation.RECORD, record)
        if knows_nli:
            _restore_head(folder, source, revision)

    key = model_key(source, revision), [s.tokens for s in text], epochs, seed, _CODE
    folder = cached_folder("adapted", key, build)
    record = read_json(folder / adaptation.RECORD)
    return str(folder), record | {"cleared": len(offered) - len(clear)}


def _restore_head(folder: Path, source: str, revision: str | None) -> None:
    """Put the NLI head of `source` back on its adapted body, in place of the masked-LM head."""
    model = load_model(AutoModelForSequenceClassification, source, revision)
    adapted = load_model(AutoModelForMaskedLM, str(folder)).base_model
    model.base_model.load_state_dict(adapted.state_dict(), strict=False)  # which has no pooler
    model.save_pretrained(folder)
