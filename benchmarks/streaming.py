"""Time and peak memory of `cscore tag` with a CRF, on 100,000 lines and on a million.

python benchmarks/streaming.py
"""

import random
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

import cscore

SAMPLE = Path(__file__).parents[1] / "data/sample/tagged.conll"
COMMAND = [sys.executable, "-c", "from cscore.cli.app import main; main()", "tag"]


def measured(model: Path, text: Path, out: Path) -> tuple[float, float]:
    """Seconds, and the most megabytes that the command and its workers held together."""
    started = time.perf_counter()
    process, peak = psutil.Popen([*COMMAND, model, text, "--out", out]), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak, sum(member.memory_info().rss for member in [process, *process.children()])
            )
        time.sleep(0.2)
    if process.returncode:
        raise SystemExit("cscore tag failed")
    return time.perf_counter() - started, peak / 1e6


def main() -> None:
    sentences, rng = cscore.read_sentences(SAMPLE), random.Random(13)
    figures = []
    with tempfile.TemporaryDirectory() as scratch:
        model, text = Path(scratch, "model"), Path(scratch, "text.txt")
        cscore.save_model(cscore.train_tagger(sentences, task="pos"), model)
        for count in (100_000, 1_000_000):
            with text.open("w", encoding="utf-8") as file:
                for number in range(count):  # a new word in each line, as real posts have
                    print(*rng.choice(sentences).tokens, f"@user{number}", file=file)
            figures.append(measured(model, text, text.with_suffix(".jsonl")))
            print(f"{count:>9,} lines: {figures[-1][0]:6.1f} s, {figures[-1][1]:5.0f} MB")
    (short, small), (long, large) = figures
    print(f"Ten times the lines: {long / short:.1f}x the time, {large / small:.2f}x the memory")


if __name__ == "__main__":
    main()
