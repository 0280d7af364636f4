"""Translation models as their makers ship them, at a tiny size with random weights."""

import json

import pytest
import sentencepiece
import torch
import transformers

from cscore.models.entailment.translation import ModelTranslator

SIZES = {"d_model": 16, "max_position_embeddings": 64}
for side in ("encoder", "decoder"):
    SIZES |= {f"{side}_layers": 1, f"{side}_attention_heads": 2, f"{side}_ffn_dim": 16}


@pytest.mark.filterwarnings("ignore:Recommended")
def test_a_model_that_ships_only_sentencepiece_files_translates(tmp_path, root):
    with (tmp_path / "source.spm").open("wb") as file:
        text = str(root / "data/sample/pool.txt")
        sentencepiece.SentencePieceTrainer.train(
            input=text, model_writer=file, vocab_size=200, minloglevel=2
        )
    (tmp_path / "target.spm").write_bytes((tmp_path / "source.spm").read_bytes())
    spm = sentencepiece.SentencePieceProcessor(str(tmp_path / "source.spm"))
    vocabulary = {spm.id_to_piece(i): i for i in range(200)} | {"<pad>": 200}
    (tmp_path / "vocab.json").write_text(json.dumps(vocabulary))
    ids = {"pad_token_id": 200, "decoder_start_token_id": 200, "eos_token_id": 2}
    model = transformers.MarianMTModel(transformers.MarianConfig(vocab_size=201, **ids, **SIZES))
    model.final_logits_bias[0, vocabulary["▁hai"]] = 100
    model.save_pretrained(tmp_path)
    [reply] = ModelTranslator(str(tmp_path), "hi", "", "cpu").translate(["it is"])
    assert reply.startswith("hai hai")


@pytest.mark.parametrize(
    ("target", "codes"), [("hi", ["eng_Latn", "hin_Deva"]), ("en", ["hin_Deva", "eng_Latn"])]
)
def test_nllb_is_told_both_languages(tmp_path, monkeypatch, target, codes):
    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", "a", "b"]
    tokenizer = transformers.NllbTokenizer(vocab={p: i for i, p in enumerate(pieces)}, merges=[])
    tokenizer.save_pretrained(tmp_path)
    torch.manual_seed(0)
    config = transformers.M2M100Config(vocab_size=len(tokenizer), **SIZES)
    kind, seen = transformers.M2M100ForConditionalGeneration, []
    kind(config).save_pretrained(tmp_path)

    def generate(model, ids, real=kind.generate, **options):
        rows = real(model, ids, **options)
        seen.extend([ids[0, 0].item(), rows[0, 1].item()])
        return rows

    monkeypatch.setattr(kind, "generate", generate)
    ModelTranslator(str(tmp_path), target, "", "cpu").translate(["a b"])
    assert tokenizer.convert_ids_to_tokens(seen) == codes
