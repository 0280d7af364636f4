"""Stage: fetch a corpus, read it and cut its folds."""

from cscore.catalogue.download import Downloads
from cscore.catalogue.preparation import prepare
from cscore.data.prepared import write_corpus
from cscore.progress import say
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params, name: str) -> None:
    corpus = prepare(name, params.sources[name], Downloads.of_workspace(), params.own_folder)
    write_corpus(corpus, layout.prepared(name))
    info = corpus.info
    say(f"{name}: {len(corpus.items):,} items. Source: {info.credit}. Licence: {info.licence}.")
    for what, count in (info.repairs | info.overlap).items():
        say(f"  {what.replace('_', ' ')}: {count:,}")


if __name__ == "__main__":
    stage.run(main)
