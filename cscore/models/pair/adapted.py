"""The encoder that a model starts from: its source, adapted once to the pools that it names."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from transformers import AutoModelForMaskedLM, AutoModelForSequenceClassification

from cscore.catalogue import resources
from cscore.catalogue.cache import cached
from cscore.data.duplicates import without_duplicates
from cscore.data.records import Pair, Sentence
from cscore.files import read_json, write_json
from cscore.fingerprints import module_digest, stamp
from cscore.models.neural import adaptation
from cscore.models.neural.encoders import load_config, load_model
from cscore.models.neural.pairs import verdict_outputs
from cscore.models.neural.revisions import commit_of
from cscore.models.pair.settings import PairSettings
from cscore.text.tokenizer import tokenize
from cscore.text.turns import parse_turns

_CODE = module_digest(__name__, "tokenizers", "torch", "transformers")
# Adaptation overwrites what a model has learnt of NLI, and fine-tuning does not bring that back.
_GENTLE_RATE = 1e-5


def adapted_source(
    settings: PairSettings, held: Sequence[Pair], seed: int, device: str
) -> tuple[str, dict[str, Any] | None]:
    """Also the record of the adaptation. Its text is cleared of the `held` pairs' turns."""
    if not settings.adapt:
        return settings.source, None
    texts = {turn.text for pair in held for turn in parse_turns(pair.premise)}
    texts |= {pair.hypothesis for pair in held}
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

    key = source, stamp(source), revision, [s.tokens for s in text], epochs, seed, _CODE
    folder = cached("adapted", key, build)
    record = read_json(folder / adaptation.RECORD)
    return str(folder), record | {"cleared": len(offered) - len(clear)}


def _restore_head(folder: Path, source: str, revision: str | None) -> None:
    """Put the NLI head of `source` back on its adapted body, in place of the masked-LM head."""
    model = load_model(AutoModelForSequenceClassification, source, revision)
    adapted = load_model(AutoModelForMaskedLM, str(folder)).base_model
    model.base_model.load_state_dict(adapted.state_dict(), strict=False)  # which has no pooler
    model.save_pretrained(folder)
