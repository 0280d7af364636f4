"""Promote results or audits to the reference: `python -m pipeline.reference [FILE...]`.

It then rewrites the tables of docs/results.md from metrics/reference/.
"""

import sys
from pathlib import Path

from cscore.data.audit import read_audit
from cscore.errors import InputError, plain_messages
from cscore.files import read_text, write_json, write_text
from cscore.progress import say
from cscore.results.schema import Result, read_result, write_result
from pipeline import layout
from pipeline.tables import with_tables


def main(*paths: str) -> None:
    audited = [path for path in map(Path, paths) if path.parent.name == layout.AUDITS.name]
    audits = {path: read_audit(path) for path in audited}
    results = {path: read_result(path) for path in map(Path, paths) if path not in audits}
    sample = [str(path) for path, result in results.items() if _saw_the_sample(result)]
    if sample := sample + [str(path) for path, audit in audits.items() if audit["sample"]]:
        raise InputError(f"{', '.join(sample)}: scores on the sample are not evidence.")
    for path, result in results.items():
        target = layout.REFERENCE / _section(result) / path.name
        write_result(result, target)
        say(f"Wrote {target}")
    for path, audit in audits.items():
        # The ids of the examples are part of the corpus.
        findings = [finding | {"examples": []} for finding in audit["findings"]]
        write_json(layout.REFERENCE_AUDITS / path.name, audit | {"findings": findings})
        say(f"Wrote {layout.REFERENCE_AUDITS / path.name}")
    if layout.RESULTS_PAGE.exists():
        write_text(layout.RESULTS_PAGE, with_tables(read_text(layout.RESULTS_PAGE)))


def _saw_the_sample(result: Result) -> bool:
    return result.sample or bool(result.selftrain and result.selftrain["pool"]["sample"])


def _section(result: Result) -> str:
    if result.transfer:
        return "transfer"
    return "entail" if result.kind == "entailment" else result.kind


if __name__ == "__main__":
    with plain_messages():
        main(*sys.argv[1:])
