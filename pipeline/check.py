"""Stage: refuse a faulty params.yaml, and write each other stage's plan."""

from collections.abc import Iterator
from pathlib import Path

from cscore.errors import InputError
from cscore.files import replacing, write_json
from cscore.progress import say
from cscore.settings import SettingsError
from pipeline import layout, stage
from pipeline.params import Params
from pipeline.plans import plans


def main(params: Params) -> None:
    if not params.own_folder.is_dir():
        raise InputError(f"own_folder: {params.own_folder} is no folder. Make it, or name another.")
    if missing := dict.fromkeys(_missing_files(params)):
        raise SettingsError(list(missing), str(layout.PARAMS))
    planned = plans(params, ask_hub=True)
    with replacing(layout.PLANS) as draft:
        for path, plan in planned.items():
            write_json(draft / path.relative_to(layout.PLANS), plan)
    say(f"params.yaml is valid: {len(params.runs)} run(s) on {len(params.corpora)} corpora")


def _missing_files(params: Params) -> Iterator[str]:
    for key, experiment in params.experiments.items():
        name = params.runs[key].model
        for model in experiment.models():
            for setting, path in model.user_files.items():
                if not Path(path).exists():
                    yield (
                        f"models.{name}.{setting}: {path} does not exist; correct it, or leave "
                        f"{name} out of the runs until it does"
                    )


if __name__ == "__main__":
    stage.run(main)
