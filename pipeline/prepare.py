"""Stage: fetch each corpus that the runs name, cut its folds and predict missing language ids.

DVC cannot gather these names from the runs, so one stage prepares them all. It skips a corpus that
is up to date, and gives each run a file with the checksums of its corpora to depend on.
"""

import shutil
from dataclasses import replace
from typing import Any

from cscore.catalogue.download import Downloads
from cscore.catalogue.preparation import prepare
from cscore.data.prepared import POOL, Corpus, write_corpus
from cscore.data.records import Sentence
from cscore.errors import warn
from cscore.experiments.identify import describe, identify, identify_pair
from cscore.files import read_json, write_json
from cscore.fingerprints import digest
from cscore.progress import say
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.plans import content_digest, corpus_plan


def main(params: Params) -> None:
    checksums = {name: _prepared_checksum(name, params) for name in params.corpora}
    for key, request in params.runs.items():
        write_json(layout.checksums(*key), {name: checksums[name] for name in request.corpora()})
    _remove_unused(params)


def _prepared_checksum(name: str, params: Params) -> str:
    folder, record = layout.prepared(name), layout.preparation(name)
    plan = corpus_plan(name, params, ask_hub=True)
    if folder.is_dir() and record.is_file():
        earlier = read_json(record)
        if (earlier["plan_digest"], earlier["checksum"]) == (digest(plan), content_digest(folder)):
            return str(earlier["checksum"])
    corpus = _read(name, params)
    info = corpus.info
    say(f"{name}: {len(corpus.items):,} items. Source: {info.credit}. Licence: {info.licence}.")
    for what, count in (info.repairs | info.overlap).items():
        say(f"  {what.replace('_', ' ')}: {count:,}")
    write_corpus(_with_language_ids(corpus, params), folder)
    checksum = content_digest(folder)
    write_json(record, {"checksum": checksum, "plan_digest": digest(plan), "plan": plan})
    return checksum


def _read(name: str, params: Params) -> Corpus[Any]:
    return prepare(name, params.sources[name], Downloads.of_workspace(), params.own_folder)


def _with_language_ids(corpus: Corpus[Any], params: Params) -> Corpus[Any]:
    name, lid = corpus.info.name, params.sources[corpus.info.name].lid
    bare = sum(isinstance(item, Sentence) and item.lang is None for item in corpus.items)
    if bare and not lid and corpus.info.task != POOL:
        warn(
            f"{bare:,} sentences of {name} have no language ids, so they are in no slice by switch "
            f"points or mixing. Set corpora.{name}.lid to their pair, such as hi-en."
        )
    if not (bare and lid):
        return corpus
    if lid in params.sources:
        items, record = identify(corpus.items, _read(lid, params))
    else:
        items, record = identify_pair(corpus.items, lid)
    say(f"  {describe(record)}")
    info = corpus.info.model_copy(update={"language_ids": "predicted", "identifier": record})
    return replace(corpus, info=info, items=items)


def _remove_unused(params: Params) -> None:
    """Otherwise `dvc push` would share the text of corpora that no run names any more."""
    for folder in (layout.PREPARED, layout.CHECKSUMS):
        folder.mkdir(parents=True, exist_ok=True)
    for folder in list(layout.PREPARED.glob("*/")):
        if folder.name not in params.corpora:
            shutil.rmtree(folder)
    used = {*map(layout.preparation, params.corpora), *(layout.checksums(*k) for k in params.runs)}
    for path in set(layout.CHECKSUMS.rglob("*.json")) - used:
        path.unlink()


if __name__ == "__main__":
    stage.run(main)
