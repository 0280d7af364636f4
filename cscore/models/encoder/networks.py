"""From an encoder's settings to its network, new or stored."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForTokenClassification

from cscore.models.encoder.settings import EncoderSettings
from cscore.models.neural.character_bert import load_character_bert
from cscore.models.neural.characters import CharacterEmbeddings, CharacterSplitter
from cscore.models.neural.encoders import load_model, load_token_classifier, load_tokenizer
from cscore.models.neural.imitation import imitator
from cscore.models.neural.network import Network
from cscore.models.neural.pieces import PieceSplitter
from cscore.models.neural.training import Schedule


def new_network(
    settings: EncoderSettings,
    labels: list[str],
    languages: list[str],
    words: Sequence[str],
    *,
    seed: int,
    device: torch.device,
) -> Network:
    """`words` are those of the training data."""
    torch.manual_seed(seed)
    characters = None
    if settings.front_end == "character_bert":
        model, characters = load_character_bert(settings.source, labels, settings.revision)
    else:
        model = load_token_classifier(settings.source, labels, settings.revision).to(device)
    if settings.front_end == "characters":
        tokenizer = load_tokenizer(settings.source, settings.revision)
        pieces = PieceSplitter(tokenizer, model.config, settings.max_pieces)
        schedule = Schedule(settings.imitation_epochs, 1, 0, seed, precision=settings.precision)
        characters = imitator(model, pieces, words, schedule)
        # The vocabulary is now dead weight. RoBERTa needs its padding row to exist.
        model.resize_token_embeddings((model.config.pad_token_id or 0) + 1)
    if languages:
        model.config.cscore_languages = languages
    return _assembled(model, characters, settings, settings.source).to(device)


def stored_network(folder: Path, settings: EncoderSettings, device: torch.device) -> Network:
    model, characters = load_model(AutoModelForTokenClassification, str(folder)), None
    if settings.front_end != "pieces":
        characters = CharacterEmbeddings(model.get_input_embeddings().embedding_dim)
    network = _assembled(model, characters, settings, str(folder))
    network.read_extras(folder)
    return network.to(device)


def _assembled(
    model: Any, characters: CharacterEmbeddings | None, settings: EncoderSettings, source: str
) -> Network:
    splitter: CharacterSplitter | PieceSplitter
    if characters:
        basic = settings.front_end == "character_bert"
        splitter = CharacterSplitter(model.config, settings.max_pieces, basic=basic)
    else:
        # Saved so, it gives a text's first word the pieces that we train on, in a pipeline too.
        tokenizer = load_tokenizer(source, settings.revision, add_prefix_space=True)
        splitter = PieceSplitter(tokenizer, model.config, settings.max_pieces)
    language, precision = settings.language, settings.tagging_precision
    return Network(model, splitter, characters, language=language, precision=precision)
