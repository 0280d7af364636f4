"""cscore's tagging against `transformers.pipeline`, on the same weights and the same tweets.

    python benchmarks/tagging.py MODEL [--mbert MODEL]

MODEL is a plain encoder's folder, trained on the first fold of `enhi_tw_pos`, as the pipeline keeps
it. Speed is measured on raw lines of `enhi_phinc`: with each model loaded and warm, and then as a
whole command, from a file to a file. Accuracy is on that fold's test part. `--mbert` also sets
`crf` against the pipeline on such a folder of mBERT.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from transformers import pipeline

from cscore import Sentence, load_tagger, tokenize, train_tagger
from cscore.catalogue import resources
from cscore.catalogue.download import Downloads
from cscore.catalogue.entries import CATALOGUE
from cscore.catalogue.preparation import prepare
from cscore.cli.models import export
from cscore.tasks.tagging import POS

BATCH_SIZES = (1, 4, 8, 16, 32, 64)
STOCK_COMMAND = """
import json, sys
from pathlib import Path
from transformers import pipeline

folder, text, out, size = sys.argv[1:]
tag = pipeline("token-classification", folder, device="cpu")
tagged = tag(Path(text).read_text().splitlines(), batch_size=int(size))
Path(out).write_text("\\n".join(json.dumps(row, default=float) for row in tagged))
"""


def words_a_second(tag: Callable[[list[str]], object], lines: list[str]) -> float:
    tag(lines[:20])
    started = time.perf_counter()
    tag(lines)
    return sum(len(line.split()) for line in lines) / (time.perf_counter() - started)


def ours(tagger: Any, lines: list[str]) -> object:
    return tagger.tag([tokenize(line) for line in lines])


def stock_speed(stock: Any, lines: list[str]) -> tuple[float, int]:
    """At the batch size that is best on a part of the lines."""

    def speed(size: int, part: list[str]) -> float:
        return words_a_second(partial(stock, batch_size=size), part)

    best = max(BATCH_SIZES, key=lambda size: speed(size, lines[:192]))
    return speed(best, lines), best


def stock_tags(stock: Any, sentence: Sentence) -> list[str]:
    """Of each word's first piece."""
    pieces, start, tags = stock(" ".join(sentence.tokens), ignore_labels=[]), 0, []
    for word in sentence.tokens:
        tags.append(next((p["entity"] for p in pieces if p["end"] > start), ""))
        start += len(word) + 1
    return tags


def whole_commands(model: Path, exported: Path, lines: list[str], size: int) -> None:
    """Starting, loading and writing count too."""
    text, out = exported.with_name("posts.txt"), exported.with_name("tagged.jsonl")
    text.write_text("\n".join(lines))
    tag = Path(sys.executable).with_name("cscore"), "tag"
    commands = {
        "a script with the pipeline": (sys.executable, "-c", STOCK_COMMAND, model, text, out, size),
        "cscore tag, exported": (*tag, exported, text, "--out", out),
    }
    times = []
    for name, command in commands.items():
        started = time.perf_counter()
        subprocess.run([*map(str, command)], check=True, capture_output=True)
        times.append(time.perf_counter() - started)
        print(f"{name:34} {times[-1]:8.1f} s       {times[0] / times[-1]:6.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("model", type=Path)
    parser.add_argument("--mbert", type=Path)
    parser.add_argument("--lines", type=int, default=1200)
    given = parser.parse_args()
    [fold] = prepare("enhi_tw_pos", CATALOGUE["enhi_tw_pos"], Downloads.of_workspace()).folds(1)
    lines = [" ".join(s.tokens) for s in resources.sentences("enhi_phinc")[: given.lines]]

    def show(name: str, speed: float, base: float, tags: list[list[str]]) -> None:
        accuracy = 100 * (POS.score(fold.test, [*map(POS.with_labels, fold.test, tags)]) or 0)
        print(f"{name:34} {speed:8,.0f} words/s {speed / base:6.1f}x  accuracy {accuracy:.2f}")

    def against(folder: Path, taggers: dict[str, Any]) -> int:
        stock = pipeline("token-classification", str(folder), device="cpu")
        base, size = stock_speed(stock, lines)
        show(f"pipeline, batches of {size}", base, base, [stock_tags(stock, s) for s in fold.test])
        for name, tagger in taggers.items():
            speed = words_a_second(partial(ours, tagger), lines)
            show(name, speed, base, tagger.tag([sentence.tokens for sentence in fold.test]))
        return size

    with tempfile.TemporaryDirectory() as scratch:
        export(given.model, exported := Path(scratch, "int8"))
        folders = {"cscore": given.model, "cscore, exported": exported}
        size = against(given.model, {n: load_tagger(f, device="cpu") for n, f in folders.items()})
        whole_commands(given.model, exported, lines, size)
    if given.mbert:
        against(given.mbert, {"crf": train_tagger(fold.train + fold.dev, task="pos")})


if __name__ == "__main__":
    main()
