"""Stage: predict language ids for a tagging corpus that has none; pass any other through."""

from dataclasses import replace

from cscore.corpus.catalogue import CATALOGUE
from cscore.corpus.download import Downloads
from cscore.corpus.prepared import prepare, read_corpus, write_corpus
from cscore.tagging.identify import identify
from pipeline import layout, stage
from pipeline.params import Params


def main(_params: Params, name: str) -> None:
    corpus = read_corpus(layout.prepared(name))
    if teacher := CATALOGUE[name].lid_source:
        items = identify(corpus.items, prepare(teacher, Downloads.of_workspace()).items)
        info = corpus.info.model_copy(update={"language_ids": "predicted"})
        corpus = replace(corpus, info=info, items=items)
    write_corpus(corpus, layout.identified(name))


if __name__ == "__main__":
    stage.run(main)
