"""Stage: turn one cell's predictions into its result and its DVC metric."""

from cscore.corpus.duplicates import without_duplicates
from cscore.corpus.prepared import SAMPLE_NOTICE, read_corpus
from cscore.files import write_json
from cscore.progress import say
from cscore.results.display import figure_names, with_interval
from cscore.results.report import report, summary
from cscore.results.runs import read_run
from cscore.results.schema import write_result
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params, section: str, name: str) -> None:
    folder = layout.predictions(section, name)
    run = read_run(folder)
    corpus = read_corpus(layout.identified(run.corpus))
    source = read_corpus(layout.identified(run.details["name"])) if section == "transfer" else None
    result = report(
        run,
        folder,
        corpus,
        rule=params.switch_rule,
        resamples=params.resamples,
        trained_on=without_duplicates(source.items, of=corpus.tested()) if source else None,
    )
    write_result(result, layout.result(section, name))
    write_json(layout.summary(section, name), summary(result))
    figure = with_interval(result.scores["overall"], result.headline)
    notice = f" [{SAMPLE_NOTICE}]" if result.sample else ""
    say(f"{name}: {figure_names(result.task)[result.headline]} {figure}{notice}")


if __name__ == "__main__":
    stage.run(main)
