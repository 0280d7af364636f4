import pytest

from cscore.models.entailment.translation import ModelTranslator


@pytest.fixture(scope="module")
def tiny_t5(tiny_encoder, tmp_path_factory):
    """Its weights are random, so it goes on until it is cut."""
    import torch
    from transformers import AutoTokenizer, T5Config, T5ForConditionalGeneration

    tokenizer = AutoTokenizer.from_pretrained(tiny_encoder)
    sizes = {"d_model": 16, "d_ff": 16, "d_kv": 8, "num_layers": 1, "num_heads": 2}
    torch.manual_seed(1)
    config = T5Config(vocab_size=len(tokenizer), decoder_start_token_id=9, **sizes)
    model = T5ForConditionalGeneration(config)
    torch.nn.init.normal_(model.decoder.block[0].layer[1].EncDecAttention.o.weight, std=30)
    folder = tmp_path_factory.mktemp("t5")
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def test_a_translation_model_answers_each_text_as_it_would_alone(tiny_t5):
    translator, texts = (
        ModelTranslator(tiny_t5, "en", "", "cpu"),
        ["zz", "ab", "zz", "kal ghar par milo"],
    )
    together = translator.translate(texts)
    assert together == [translator.translate([text])[0] for text in texts]
    assert together[0] != together[1]


def test_a_cache_spares_the_texts_translated_with_the_same_prompt(tiny_t5, tmp_path, monkeypatch):
    monkeypatch.setenv("DVC_ROOT", str(tmp_path))

    def translated(prompt, *texts):
        return ModelTranslator(tiny_t5, "en", prompt, "cpu", cache=True).translate(texts)

    first = translated("", "zz", "ab")
    monkeypatch.setattr(ModelTranslator, "_generated", lambda _, batch: [f"<{t}>" for t in batch])
    assert translated("", "ab", "kal", "zz") == [first[1], "<kal>", first[0]]
    assert translated("in English: ", "ab") == ["<ab>"]
