"""Time and peak memory of `cscore tag` with a CRF, on a workbook and on two sizes of CSV.

python benchmarks/tables.py [POSTS]
"""

import random
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from streaming import SAMPLE, measured

import cscore
from cscore.data.writing import write_table


def posts(count: int) -> Iterator[dict[str, object]]:
    sentences, rng = cscore.read_sentences(SAMPLE), random.Random(13)
    for number in range(count):  # a new word in each, as real posts have
        text = " ".join([*rng.choice(sentences).tokens, f"@user{number}"])
        yield {"id": f"p{number}", "user": f"user{number % 97}", "text": text, "likes": number % 50}


def main(count: int = 100_000) -> None:
    figures = []
    with tempfile.TemporaryDirectory() as scratch:
        model = Path(scratch, "model")
        cscore.save_model(cscore.train_tagger(cscore.read_sentences(SAMPLE), task="lid"), model)
        for suffix, size in ((".xlsx", count), (".csv", count), (".csv", 10 * count)):
            table = Path(scratch, f"posts{suffix}")
            write_table(table, ([row] for row in enumerate(posts(size))))
            figures.append(measured(model, table, table.with_stem("tagged")))
            print(
                f"{size:>9,} posts in {suffix}: {figures[-1][0]:6.1f} s, {figures[-1][1]:5.0f} MB"
            )
    _, (short, small), (long, large) = figures
    print(f"Ten times the rows: {long / short:.1f}x the time, {large / small:.2f}x the memory")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
