"""cscore export"""

from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from cscore.cli import options
from cscore.cli.workbench import HOME
from cscore.data.reading import read_sentences
from cscore.errors import InputError
from cscore.models.folder import check_destination, read_manifest, save_model
from cscore.models.training import load_tagger
from cscore.progress import say
from cscore.tasks.table import TASKS


def export(
    folder: options.ModelFolder,
    out: Annotated[Path, typer.Argument(help="The model folder to write.")],
    check: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Text to compare on; by default, the Hinglish sample."),
    ] = None,
    agreement: Annotated[
        float, typer.Option(min=0, max=1, help="The share of tags that must stay the same.")
    ] = 0.95,
) -> None:
    """Write an encoder as an int8 ONNX model, which tags on a CPU without torch."""
    check_destination(out, [folder, check])
    manifest = read_manifest(folder)
    if manifest.settings.get("kind") != "encoder" or "model.safetensors" not in manifest.files:
        raise InputError(
            f"{folder}: only an encoder can be exported, and only once. "
            "In place of best, train xlmr_crf or student."
        )
    sentences = read_sentences(check or HOME / "data/sample/pool.txt")
    if not sentences:
        raise InputError(f"{check}: holds no text to compare on.")
    from cscore.models.encoder import EncoderModel
    from cscore.models.encoder.export import exported
    from cscore.models.encoder.network import WordNetwork

    source = load_tagger(folder, device="cpu")
    assert isinstance(source, EncoderModel) and isinstance(source.network, WordNetwork)
    network = exported(source.network)
    fast = replace(source, network=network)
    labels = TASKS[source.task].labels
    before, after = ([x for s in m.predict(sentences) for x in labels(s)] for m in (source, fast))
    same = mean(float(a == b) for a, b in zip(before, after, strict=True))
    found = f"gives the source's label to {same:.1%} of {len(before):,} items"
    if same < agreement:
        raise InputError(
            f"The export {found}, so it was not kept. To accept it, lower --agreement."
        )
    network.facts["agreement"] = {"share": same, "words": len(before)}
    save_model(
        fast, out, trained_on=manifest.trained_on, sample=manifest.sample, corpora=manifest.corpora
    )
    say(f"Saved {out}. It {found}.")
