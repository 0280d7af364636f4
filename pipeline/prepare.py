"""Stage: fetch a corpus, read it and cut its folds."""

from cscore.corpus.download import Downloads
from cscore.corpus.prepared import prepare, write_corpus
from cscore.progress import say
from pipeline import layout, stage
from pipeline.params import Params


def main(_params: Params, name: str) -> None:
    corpus = prepare(name, Downloads.of_workspace())
    write_corpus(corpus, layout.prepared(name))
    sizes = ", ".join(f"{key} {value}" for key, value in corpus.sizes().items() if value)
    say(f"{name}: {sizes}\nSource: {corpus.info.credit}. Licence: {corpus.info.licence}.")


if __name__ == "__main__":
    stage.run(main)
