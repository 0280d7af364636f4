"""Stage: predict the language ids that a corpus of sentences lacks; pass any other through."""

from dataclasses import replace

from cscore.catalogue.download import Downloads
from cscore.catalogue.preparation import prepare
from cscore.data.prepared import read_corpus, write_corpus
from cscore.data.records import Sentence
from cscore.errors import warn
from cscore.experiments.identify import describe, identify, identify_pair
from cscore.progress import say
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params, name: str) -> None:
    corpus = read_corpus(layout.prepared(name))
    lid, task = params.sources[name].lid, corpus.info.task
    bare = sum(isinstance(item, Sentence) and item.lang is None for item in corpus.items)
    if bare and lid:
        if source := params.sources.get(lid):
            teacher = prepare(lid, source, Downloads.of_workspace(), params.own_folder)
            items, record = identify(corpus.items, teacher)
        else:
            items, record = identify_pair(corpus.items, lid)
        say(describe(record))
        info = corpus.info.model_copy(update={"language_ids": "predicted", "identifier": record})
        corpus = replace(corpus, info=info, items=items)
    elif bare and task != "pool":
        warn(
            f"{bare:,} sentences of {name} have no language ids, so they are in no slice by switch "
            f"points or mixing. Set corpora.{name}.lid to their pair, such as hi-en."
        )
    write_corpus(corpus, layout.identified(name))


if __name__ == "__main__":
    stage.run(main)
