import pytest

from cscore import Pair, train_entailment, train_tagger


@pytest.fixture(scope="session")
def tiny_translator(tiny_encoder, tmp_path_factory):
    import torch
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    tokenizer, folder = AutoTokenizer.from_pretrained(tiny_encoder), tmp_path_factory.mktemp("t5")
    sizes = {"d_model": 16, "d_ff": 16, "d_kv": 8, "num_layers": 1, "num_heads": 2}
    torch.manual_seed(1)
    config = T5Config(vocab_size=len(tokenizer), decoder_start_token_id=9, **sizes)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


@pytest.fixture
def originals(tiny_encoder, tiny_nli, tiny_translator):
    """A sound model folder for each use of one."""
    encoders = dict.fromkeys(("tagger", "pair", "utterances", "adapt"), tiny_encoder)
    return encoders | {"stack": tiny_nli, "translator": tiny_translator}


@pytest.fixture
def claims():
    labels = {"aaya": "entailment", "nahi aaya": "contradiction"}
    return [Pair(text, "A : main aaya", f"A {text}", label) for text, label in labels.items()]


@pytest.fixture
def train_with(public_data, sentences, claims, tiny_nli):
    """Briefly train a model that puts `source` to this use."""

    def train(use, source, **more):
        source, brief = str(source), {"epochs": 1, "precision": "float32"}
        if use == "tagger":
            return train_tagger(sentences[:4], task="pos", model=source, settings=brief | more)
        stack = {"script": "roman", "source": source}
        brief["early_stopping"] = False
        model, settings = {
            "pair": (source, brief),
            "utterances": (source, brief | {"architecture": "utterances"}),
            "adapt": (source, brief | {"adapt": "enhi_scenes", "adapt_sentences": 20}),
            "stack": ("best", stack),
            "translator": (
                "best",
                stack | {"source": tiny_nli, "translate": "en", "translator": source},
            ),
        }[use]
        return train_entailment(claims, model=model, settings=settings | more)

    return train
