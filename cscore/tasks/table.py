"""The tasks. A new one is a module beside this one, and an entry here."""

from cscore.errors import InputError
from cscore.tasks import classification, entailment, tagging
from cscore.tasks.task import Task

TASKS: dict[str, Task] = {
    task.name: task
    for task in (
        tagging.POS,
        tagging.NER,
        tagging.LID,
        classification.CLASSIFICATION,
        entailment.NLI,
    )
}


def task_named(name: str) -> Task:
    if name not in TASKS:
        raise InputError(f"There is no task {name!r}. Use {', '.join(TASKS)}.")
    return TASKS[name]
