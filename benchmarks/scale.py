"""How `cscore inspect` and `cscore score` scale from 100,000 tokens to a million.

    python benchmarks/scale.py [.conll|.jsonl|.csv|.conllu]

Each command runs in a process of its own, from start-up to the last line of JSON.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

from cscore import Sentence, read_sentences, write_records

SAMPLE = Path(__file__).parent.parent / "data/sample/tagged.conll"
SIZES = (100_000, 1_000_000)
COMMANDS = {
    "inspect": "inspect gold{0} --json",
    "score pos": "score gold{0} predicted{0} --task pos --json",
    "score ner": "score gold{0} predicted{0} --task ner --json",
    "score pos, 50 languages": "score many{0} predicted{0} --task pos --json",
}
LANGUAGES = (
    "af am ar az bg bn ca cs cy da de el en es et eu fa fi fr ga gl gu he hi hr hu hy id is it ja "
    "ka kk kn ko lt lv ml mr ms nl pl pt ro ru sv ta te th tr"
)


def corpus(tokens: int, rng: random.Random) -> Iterator[Sentence]:
    """The sample's sentences with a quarter of the words changed, so that few repeat exactly."""
    sample, number = read_sentences(SAMPLE), 0
    while tokens > 0:
        sentence, number = rng.choice(sample), number + 1
        words = (f"{w}{rng.randrange(999)}" if rng.random() < 0.25 else w for w in sentence.tokens)
        tokens -= len(sentence.tokens)
        yield replace(sentence, id=str(number), tokens=tuple(words))


def with_errors(sentence: Sentence, rng: random.Random) -> Sentence:
    pos = tuple("NOUN" if rng.random() < 0.1 else tag for tag in sentence.labels("pos"))
    ner = tuple("B-PER" if rng.random() < 0.02 else tag for tag in sentence.labels("ner"))
    return replace(sentence, pos=pos, ner=ner)


def write_files(folder: Path, tokens: int, suffix: str) -> None:
    rng = random.Random(13)
    gold = list(corpus(tokens, rng))
    write_records(folder / f"gold{suffix}", gold)
    write_records(folder / f"predicted{suffix}", [with_errors(s, rng) for s in gold])
    codes = LANGUAGES.split()
    many = (replace(s, lang=tuple(rng.choices(codes, k=len(s.tokens)))) for s in gold)
    write_records(folder / f"many{suffix}", list(many))


def measure(arguments: str, folder: Path) -> tuple[float, float]:
    """Seconds and peak megabytes."""
    command = [str(Path(sys.executable).with_name("cscore")), *arguments.split()]
    started = time.perf_counter()
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"cscore {arguments} failed")
    unit = 1 if sys.platform == "darwin" else 1024
    return time.perf_counter() - started, usage.ru_maxrss * unit / 1e6


def main(suffix: str = ".conll") -> None:
    runs: dict[str, list[tuple[float, float]]] = {name: [] for name in COMMANDS}
    for tokens in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            # A child's peak memory starts at its parent's, so this process stays small.
            with ProcessPoolExecutor(1) as writer:
                writer.submit(write_files, Path(folder), tokens, suffix).result()
            for name, arguments in COMMANDS.items():
                runs[name].append(measure(arguments.format(suffix), Path(folder)))
    print(f"| {suffix} | {SIZES[0]:,} tokens | {SIZES[1]:,} tokens | Ratio of times |")
    for name, (small, large) in runs.items():
        cells = " | ".join(f"{seconds:.1f} s, {peak:.0f} MB" for seconds, peak in (small, large))
        print(f"| `{name}` | {cells} | {large[0] / small[0]:.1f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
