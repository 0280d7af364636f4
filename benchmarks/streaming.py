"""Time and peak memory of `cscore tag` with a CRF, on 100,000 lines and on a million.

python benchmarks/streaming.py
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import cscore

SAMPLE = Path(__file__).parents[1] / "data/sample/tagged.conll"
COMMAND = [sys.executable, "-c", "from cscore.cli.app import main; main()", "tag"]


def measured(model: Path, text: Path, out: Path) -> tuple[float, float]:
    """Seconds, and megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen([*COMMAND, model, text, "--out", out])
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit("cscore tag failed")
    return time.perf_counter() - started, usage.ru_maxrss / (
        1e6 if sys.platform == "darwin" else 1e3
    )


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
