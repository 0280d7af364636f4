"""Check and time the GPU path, with no network: on a real-size encoder with random weights.

    python benchmarks/gpu.py [--size tiny|base|large] [--sentences N]

It runs on the device that cscore would choose, and ends with status 1 if a check fails. The text is
made up: each word has one tag, and words and sentence lengths are spread as in tweets. Training is
set against the stock `Trainer`, and tagging against `transformers.pipeline` at its best batch size.
Without a CUDA card, running out of memory is only acted.
"""

import argparse
import random
import string
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import accumulate, islice, product
from pathlib import Path
from typing import Any

import tagging
import torch
import training
from torch.nn.modules.module import register_module_forward_pre_hook
from transformers import BertConfig, BertModel, BertTokenizer, pipeline

import cscore
from cscore import InputError, Pair, Sentence
from cscore.experiments.runs import peak_memory
from cscore.models.neural.devices import device_name, pick_device, pick_precision
from cscore.tasks.tagging import POS

# Vocabulary, width and layers. `base` is as large as mBERT, and `large` as `xlmr_large`.
SIZES = {"tiny": (300, 32, 2), "base": (119_547, 768, 12), "large": (250_002, 1024, 24)}
RATES = {"tiny": 5e-3, "base": 2e-4, "large": 5e-5}
SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
TAGS = ("NOUN", "VERB", "ADJ", "ADV", "ADP", "PRON", "DET", "X")
# A close call may go either way, as devices round differently.
LEAST_AGREEMENT, MOST_DRIFT = 0.995, 0.01
Check = tuple[str, str, bool | None]


def write_encoder(folder: Path, size: str) -> list[str]:
    """Returns its words."""
    pieces, width, layers = SIZES[size]
    words = [
        *islice(map("".join, product(string.ascii_lowercase, repeat=4)), pieces - len(SPECIAL))
    ]
    BertTokenizer(vocab={w: i for i, w in enumerate(SPECIAL + words)}).save_pretrained(folder)
    config = BertConfig(
        vocab_size=pieces,
        hidden_size=width,
        intermediate_size=4 * width,
        num_hidden_layers=layers,
        num_attention_heads=max(2, width // 64),
    )
    torch.manual_seed(0)
    BertModel(config).save_pretrained(folder)
    return words


def made_up(words: list[str], count: int) -> list[Sentence]:
    rng, sentences = random.Random(0), []
    zipf = [*accumulate(rank**-1.2 for rank in range(1, len(words) + 1))]
    for number in range(count):
        ranks = rng.choices(range(len(words)), cum_weights=zipf, k=int(rng.triangular(4, 60, 20)))
        tags = tuple(TAGS[rank % len(TAGS)] for rank in ranks)
        sentences.append(Sentence(str(number), tuple(words[rank] for rank in ranks), pos=tags))
    return sentences


def accuracy(gold: list[Sentence], tags: list[list[str]]) -> float:
    return POS.score(gold, [*map(POS.with_labels, gold, tags)]) or 0


def timed_training(train: list[Sentence], test: list[Sentence], *model: Any) -> Iterator[Check]:
    """Each recipe first warms up the device on a few batches."""
    seconds = {}
    commonest = max(accuracy(test, [[tag] * len(s.tokens) for s in test]) for tag in TAGS)
    for name, recipe in (("stock Trainer", training.stock), ("cscore", training.ours)):
        recipe(train[:32], [], *model)
        if torch.cuda.is_initialized():
            torch.cuda.reset_peak_memory_stats()
        seconds[name], tags = recipe(train, test, *model)
        right, speed = accuracy(test, tags), seconds["stock Trainer"] / seconds[name]
        found = f"{seconds[name]:.1f} s, {speed:.1f}x, accuracy {100 * right:.1f}"
        learns = right > commonest + 0.05 if name == "cscore" else None
        yield f"Training, {name}", f"{found}; peak MB {peak_memory()}", learns


def timed_tagging(folder: Path, test: list[Sentence]) -> Iterator[Check]:
    lines, tagger = [" ".join(s.tokens) for s in test], cscore.load_tagger(folder)
    stock = pipeline("token-classification", str(folder), device=pick_device())
    base, size = tagging.stock_speed(stock, lines)
    speed = tagging.words_a_second(partial(tagging.ours, tagger), lines)
    yield f"Tagging, pipeline in batches of {size}", f"{base:,.0f} words/s", None
    yield "Tagging, cscore", f"{speed:,.0f} words/s, {speed / base:.1f}x", None
    on_cpu = cscore.load_tagger(folder, device="cpu").predict(test[:100])
    same = accuracy(on_cpu, tagger.tag([sentence.tokens for sentence in on_cpu]))
    yield "The same tags as the CPU", f"{100 * same:.2f}%", same >= LEAST_AGREEMENT


def frozen(source: str, train: list[Sentence], test: list[Sentence], folder: Path) -> Check:
    settings = {"source": source, "epochs": 2, "lexical": 0}
    cscore.save_model(
        cscore.train_tagger(train, task="pos", model="best", settings=settings), folder
    )
    on_cpu = cscore.load_tagger(folder, device="cpu").predict(test)
    same = accuracy(on_cpu, cscore.load_tagger(folder).tag([s.tokens for s in test]))
    return "The same tags from best as on the CPU", f"{100 * same:.2f}%", same >= LEAST_AGREEMENT


def entailment(source: str, sentences: list[Sentence], folder: Path) -> Check:
    pairs = [
        Pair(s.id, f"A : {' '.join(s.tokens)}", s.tokens[0], ("entailment", "contradiction")[n % 2])
        for n, s in enumerate(sentences[:48])
    ]
    settings = {"epochs": 1, "early_stopping": False}
    cscore.save_model(cscore.train_entailment(pairs, model=source, settings=settings), folder)
    ours, theirs = (
        [v.probability if v.label == "entailment" else 1 - v.probability for v in verdicts]
        for verdicts in (
            cscore.load_entailment(folder, device=device).predict(pairs)
            for device in ("auto", "cpu")
        )
    )
    drift = max(abs(a - b) for a, b in zip(ours, theirs, strict=True))
    return "The same entailment probabilities as the CPU", f"within {drift:.4f}", drift < MOST_DRIFT


@contextmanager
def little_memory() -> Iterator[None]:
    """On CUDA, this process alone is limited to 20 MB more than it has now."""
    if pick_device().type == "cuda":
        torch.cuda.empty_cache()
        share = (torch.cuda.memory_reserved() + 20e6) / torch.cuda.mem_get_info()[1]
        torch.cuda.set_per_process_memory_fraction(share)
        try:
            yield
        finally:
            torch.cuda.set_per_process_memory_fraction(1.0)
        return

    def refuse(*_: object) -> None:
        raise torch.OutOfMemoryError("acted")

    with register_module_forward_pre_hook(refuse):
        yield


def recovery(train: Any, test: list[Sentence]) -> Check:
    message = ""
    try:
        with little_memory():
            train()
    except InputError as error:
        message = str(error)
    again = len(train().predict(test)) == len(test)
    return "Out of memory, and training again", message, "out of memory" in message and again


def checks(size: str, count: int, scratch: Path) -> Iterator[Check]:
    source = str(scratch / "encoder")
    sentences = made_up(write_encoder(Path(source), size), count + count // 2)
    train, test = sentences[:count], sentences[count:]
    changes = {"epochs": 2, "learning_rate": RATES[size]}
    yield from timed_training(train, test[:200], source, changes)
    fit = partial(cscore.train_tagger, task="pos", model=source, dev=[], settings=changes)
    cscore.save_model(fit(train), scratch / "tagger")
    yield from timed_tagging(scratch / "tagger", test)
    yield frozen(source, train[:300], test[:100], scratch / "best")
    yield entailment(source, train, scratch / "judge")
    yield recovery(partial(fit, train[:32]), test[:8])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", choices=SIZES, default="base")
    parser.add_argument("--sentences", type=int, default=4000)
    given, device, failed = parser.parse_args(), pick_device(), False
    print(f"{device_name(device)}, {pick_precision('auto', device)}, torch {torch.__version__}")
    with tempfile.TemporaryDirectory() as scratch:
        for name, found, passed in checks(given.size, given.sentences, Path(scratch)):
            mark = {True: "ok", False: "FAILED", None: ""}[passed]
            print(f"{mark:6} {name}: {found}", flush=True)
            failed |= passed is False
    sys.exit(failed)


if __name__ == "__main__":
    main()
