"""How long a ready pipeline takes: to build, for a first sentence, and for each layer.

    python benchmarks/ready.py hi-en

It builds into a temporary cache, unless CSCORE_CACHE names one. Run it on an idle machine.
"""

import os
import subprocess
import sys
import tempfile
import time

import cscore
from cscore.catalogue import resources

POOLS = {"hi-en": "enhi_phinc", "es-en": "enes_calcs"}


def seconds(*command: str) -> tuple[float, float]:
    """On the clock, and of processor time."""
    before = os.times()
    subprocess.run(command, input=b"kal meeting hai", capture_output=True, check=True)
    after = os.times()
    return after.elapsed - before.elapsed, sum(after[2:4]) - sum(before[2:4])


def main(pair: str) -> None:
    print(
        "first run: {:.1f} s ({:.1f} s of processor time)".format(
            *seconds("cscore", "tag", pair, "-")
        )
    )
    bare = min(seconds("cscore", "--help") for _ in range(3))[0]
    clock, used = min(seconds("cscore", "tag", pair, "-") for _ in range(3))
    print(f"a sentence: {clock:.1f} s ({used:.1f} s), {clock / bare:.1f} times `cscore --help`")
    text = [sentence.tokens for sentence in resources.sentences(POOLS[pair])[:3000]]
    for step in cscore.load(pair).steps:
        started = time.process_time()
        words = sum(map(len, step.tag(text)))
        print(f"{step.task}: {words / (time.process_time() - started):,.0f} words a second")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ.setdefault("CSCORE_CACHE", cache)
        main(sys.argv[1])
