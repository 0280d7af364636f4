"""cscore's training against the stock transformers recipe, on the first fold of `enhi_tw_pos`.

    python benchmarks/training.py [ALIAS...] [--epochs N] [--precision auto float32] [--set K=V...]

Both get the same model, data, seed, batch size, epochs and learning rate, each in a process of its
own. The time runs from loading the model to the end of training. Neither sees any held-out data
while it trains; accuracy is then measured on the fold's dev part. Each `--set`, such as
`--set lexical=1 epochs=1`, adds a row with those changes: a shorter way to the stock accuracy.
A bare `--precision` leaves out the rows of the same recipe.
"""

import argparse
import multiprocessing
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import torch
import transformers
from transformers import (
    AutoModelForTokenClassification,
    AutoTokenizer,
    DataCollatorForTokenClassification,
    Trainer,
    TrainingArguments,
)

from cscore import Sentence, train_tagger
from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.models.neural.devices import device_name, pick_device, pick_precision
from cscore.models.presets import settings_for
from cscore.tasks.tagging import POS

CORPUS = "enhi_tw_pos"
SEED = 13
IGNORED = -100
TimedTags = tuple[float, list[list[str]]]


def stock(
    train: list[Sentence], test: list[Sentence], alias: str, changes: dict[str, Any]
) -> TimedTags:
    settings: Any = settings_for(alias, "pos", changes)
    labels = sorted({tag for sentence in train for tag in sentence.labels("pos")})
    transformers.logging.set_verbosity_error()
    transformers.set_seed(SEED)
    started = time.perf_counter()
    tokenizer = AutoTokenizer.from_pretrained(settings.source)
    model = AutoModelForTokenClassification.from_pretrained(settings.source, num_labels=len(labels))

    def encoded(sentence: Sentence) -> tuple[Any, dict[int, int]]:
        """The input, and the position of each word's first piece."""
        pieces = tokenizer(list(sentence.tokens), is_split_into_words=True, truncation=True)
        places = reversed(list(enumerate(pieces.word_ids())))
        return pieces, {word: place for place, word in places if word is not None}

    examples = []
    for sentence in train:
        pieces, firsts = encoded(sentence)
        wanted = {place: labels.index(sentence.pos[word]) for word, place in firsts.items()}
        targets = [wanted.get(place, IGNORED) for place in range(len(pieces["input_ids"]))]
        examples.append({**pieces, "labels": targets})
    with tempfile.TemporaryDirectory() as folder:
        arguments = TrainingArguments(
            folder,
            per_device_train_batch_size=settings.batch_size,
            num_train_epochs=settings.epochs,
            learning_rate=settings.learning_rate,
            seed=SEED,
            save_strategy="no",
        )
        collator = DataCollatorForTokenClassification(tokenizer)
        Trainer(model, arguments, collator, examples).train()
    seconds, tags = time.perf_counter() - started, []
    model.eval()
    for sentence in test:
        pieces, firsts = encoded(sentence)
        with torch.no_grad():
            best = (
                model(torch.tensor([pieces["input_ids"]], device=model.device)).logits[0].argmax(1)
            )
        words = range(len(sentence.tokens))
        tags.append([labels[best[firsts[word]]] if word in firsts else "" for word in words])
    return seconds, tags


def ours(
    train: list[Sentence], test: list[Sentence], alias: str, changes: dict[str, Any]
) -> TimedTags:
    started = time.perf_counter()
    tagger = train_tagger(train, task="pos", model=alias, dev=[], settings=changes, seed=SEED)
    return time.perf_counter() - started, tagger.tag([sentence.tokens for sentence in test])


def apart(recipe: Callable[..., TimedTags], *arguments: object) -> TimedTags:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(recipe, *arguments).result()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("aliases", nargs="*", default=["minilm", "distilmbert"])
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--precision", nargs="*", default=["auto"])
    parser.add_argument("--set", nargs="+", action="append", default=[], metavar="KEY=VALUE")
    options = parser.parse_args()
    [fold] = prepare(CORPUS, CATALOGUE[CORPUS], Downloads.of_workspace()).folds(1)
    device = pick_device()
    rows = [f"| Model on {device_name(device)} | Recipe | Seconds | Speed | Dev accuracy |"]
    for alias in options.aliases:
        # A download is no part of either time.
        AutoModelForTokenClassification.from_pretrained(settings_for(alias, "pos").source)
        changes = {"epochs": options.epochs}
        runs = {"stock": apart(stock, fold.train, fold.dev, alias, changes)}
        for precision in (pick_precision(name, device) for name in options.precision):
            settings = changes | {"precision": precision}
            runs[f"cscore, {precision}"] = apart(ours, fold.train, fold.dev, alias, settings)
        for pairs in options.set:
            settings = changes | dict(pair.split("=", 1) for pair in pairs)
            runs[f"cscore, {' '.join(pairs)}"] = apart(ours, fold.train, fold.dev, alias, settings)
        for name, (seconds, tags) in runs.items():
            speed, accuracy = (
                runs["stock"][0] / seconds,
                100 * POS.score(fold.dev, [*map(POS.with_labels, fold.dev, tags)]),
            )
            rows.append(f"| `{alias}` | {name} | {seconds:.0f} | {speed:.1f}x | {accuracy:.1f} |")
    print("\n".join(rows))


if __name__ == "__main__":
    main()
