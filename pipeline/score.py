"""Stage: turn one cell's predictions into its result and its DVC metric."""

from cscore.data.prepared import SAMPLE_NOTICE, read_corpus
from cscore.experiments.controls import control_verdicts
from cscore.experiments.runs import read_run
from cscore.files import write_json
from cscore.progress import say
from cscore.results.display import with_interval
from cscore.results.report import report, summary
from cscore.results.schema import write_result
from cscore.tasks.table import TASKS
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params, section: str, name: str) -> None:
    folder = layout.predictions(section, name)
    run = read_run(folder)
    corpus, controls = run.narrowed(read_corpus(layout.identified(run.corpus))), {}
    if run.kind == "entailment" and params.dialogue:
        # Trained here, so that a change to `dialogue` retrains no other model.
        controls = control_verdicts(corpus.folds(run.folds), params.dialogue.settings, run.seed)
    source = read_corpus(layout.identified(run.details["name"])) if section == "transfer" else None
    result = report(
        run,
        folder,
        corpus,
        rule=params.switch_rule,
        resamples=params.resamples,
        controls=controls,
        source=source,
    )
    write_result(result, layout.result(section, name))
    write_json(layout.summary(section, name), summary(result))
    # A sweep prints this line for each setting, so it holds no test score.
    figure = with_interval(result.dev["overall"], result.headline) if result.dev else "unknown"
    notice = f" [{SAMPLE_NOTICE}]" if result.sample else ""
    say(f"{name}: dev {TASKS[result.task].figures[result.headline]} {figure}{notice}")
    for part, counts in (result.answers or {}).items():
        say(f"Its {part} answers: " + ", ".join(f"{key} {n:,}" for key, n in counts.items()))
    if result.failed:
        say(f"This run has failed, and is in no ranking: {result.failed}.")
    say(f"Its test scores are in {layout.result(section, name)}")


if __name__ == "__main__":
    stage.run(main)
