"""Loading the published CharacterBERT checkpoint, strictly."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from transformers import BertConfig, BertForTokenClassification, BertModel

from cscore.errors import InputError, some
from cscore.models.neural.characters import CharacterEmbeddings
from cscore.models.neural.damage import loading
from cscore.models.neural.encoders import label_maps, quieten

WEIGHTS = "pytorch_model.bin"
_BODY = "character_bert."
_FRONT_END = f"{_BODY}embeddings.word_embeddings."


def load_character_bert(
    source: str, labels: list[str], revision: str | None = None
) -> tuple[BertForTokenClassification, CharacterEmbeddings]:
    """BERT-base with a new output layer and no vocabulary, and its front end."""
    quieten()
    saved = _read(source, revision)
    model = BertForTokenClassification(BertConfig(vocab_size=1, **label_maps(labels)))
    characters = CharacterEmbeddings(model.config.hidden_size)
    with torch.device("meta"):
        published_body = BertModel(model.config)
    shapes = {_BODY + key: t.shape for key, t in published_body.state_dict().items()}
    del shapes[f"{_FRONT_END}weight"]
    shapes |= {_FRONT_END + key: t.shape for key, t in characters.state_dict().items()}
    unused = ("cls.", f"{_BODY}embeddings.position_ids")
    found = {key: t.shape for key, t in saved.items() if not key.startswith(unused)}
    if wrong := sorted(k for k in shapes.keys() | found.keys() if shapes.get(k) != found.get(k)):
        raise InputError(
            f"{source}: not a CharacterBERT checkpoint. Missing, unknown or of another shape: "
            f"{some(key[-40:] for key in wrong)}. Use helboukkouri/character-bert or a copy of it."
        )
    saved[f"{_FRONT_END}weight"] = torch.zeros(1, model.config.hidden_size)
    for part, prefix in ((model.bert, _BODY), (characters, _FRONT_END)):
        part.load_state_dict({key: saved[prefix + key] for key in part.state_dict()})
    return model, characters


def _read(source: str, revision: str | None) -> dict[str, torch.Tensor]:
    with loading(source, revision, [[WEIGHTS]]):
        local = Path(source).is_dir()
        path = (
            Path(source, WEIGHTS) if local else hf_hub_download(source, WEIGHTS, revision=revision)
        )
        return dict(torch.load(path, map_location="cpu", weights_only=True))
