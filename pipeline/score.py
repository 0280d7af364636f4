"""Stage: turn one run's predictions into its result and its DVC metric."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cscore.data.prepared import SAMPLE_NOTICE, Corpus, read_corpus
from cscore.evaluation.scores import slices_of
from cscore.experiments.controls import control_verdicts
from cscore.experiments.runs import BIASED, DEV, NONE, PLAIN, dev_name, read_run, stored_predictions
from cscore.files import write_json
from cscore.progress import say
from cscore.results.display import outcome, with_interval
from cscore.results.report import dev_scores, report, summary
from cscore.results.schema import Result, was_used, write_result
from cscore.tasks.table import TASKS
from pipeline import layout, stage
from pipeline.params import Params


def main(params: Params, section: str, name: str) -> None:
    folder = layout.predictions(section, name)
    run = read_run(folder)
    corpus, controls = run.narrowed(read_corpus(layout.prepared(run.corpus))), {}
    if run.kind == "entailment" and params.dialogue:
        # Trained here, so that a change to `dialogue` retrains no other model.
        controls = control_verdicts(corpus.folds(run.folds), params.dialogue, run.seed)
    source = read_corpus(layout.prepared(run.details["name"])) if section == "transfer" else None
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
    # A sweep prints these lines for each setting, so they hold no test score.
    figure = with_interval(result.dev["overall"], result.headline) if result.dev else "unknown"
    notice = f" [{SAMPLE_NOTICE}]" if result.sample else ""
    say(f"{name}: dev {TASKS[result.task].figures[result.headline]} {figure}{notice}")
    for line in _self_training_verdict(result, folder, corpus, params):
        say(line)
    for part, counts in (result.answers or {}).items():
        say(f"Its {part} answers: " + ", ".join(f"{key} {n:,}" for key, n in counts.items()))
    if result.failed:
        say(f"This run has failed, and is in no ranking: {result.failed}.")
    say(f"Its test scores are in {layout.result(section, name)}")


def _self_training_verdict(
    result: Result, folder: Path, corpus: Corpus[Any], params: Params
) -> Iterator[str]:
    """The kept model's paired difference on dev from the two main controls."""
    if not result.selftrain:
        return
    if not was_used(result.selftrain):
        yield "Self-training was not used: it did not help on dev in any fold."
        return
    kept = ", ".join(str(fold[BIASED]["kept"]) for fold in result.selftrain["folds"])
    yield f"Round kept in each fold: {kept}. Dev chose them, so its gains are optimistic."
    ours = stored_predictions(folder, DEV)
    for control, title in ((NONE, "no self-training"), (PLAIN, "plain self-training")):
        theirs = stored_predictions(folder, dev_name(control))
        gains = dev_scores(ours, corpus, params.switch_rule, params.resamples, minus=theirs)
        verdicts = (
            f"{where} {with_interval(part, result.headline, signed=True)}, "
            f"{outcome(part, result.headline)}"
            for where, part in (slices_of(gains) if gains else {}).items()
            if where in ("overall", result.direction)
        )
        yield f"On dev, against {title}: {'; '.join(verdicts)}."


if __name__ == "__main__":
    stage.run(main)
