"""Stage: store what `cscore inspect` finds in each prepared corpus."""

from cscore.data.audit import FORMAT, inspect_corpus
from cscore.data.prepared import read_corpus
from cscore.files import write_json
from cscore.progress import say
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params) -> None:
    layout.AUDITS.mkdir(parents=True, exist_ok=True)
    for name in params.corpora:
        corpus = read_corpus(layout.prepared(name))
        found = inspect_corpus(corpus.parts(), rule=params.switch_rule)
        facts = corpus.info.model_dump(exclude={"format", "name", "splits"})
        header = {"format": FORMAT, "corpus": name, "sha256": corpus.checksum()}
        write_json(layout.audit(name), header | facts | {"switch_rule": params.switch_rule} | found)
        say("\n  ".join([f"{name}: {len(found['warnings'])} finding(s)", *found["warnings"]]))


if __name__ == "__main__":
    stage.run(main)
