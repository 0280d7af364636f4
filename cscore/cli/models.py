"""cscore adapt, export and entail"""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import Annotated

import typer

from cscore.cli import options, output
from cscore.cli.workbench import HOME
from cscore.data.duplicates import without_duplicates
from cscore.data.reading import read_pairs, read_sentences
from cscore.data.records import Pair
from cscore.data.stored import write_jsonl
from cscore.errors import InputError
from cscore.files import STDIN, replacing, write_json
from cscore.models.folder import check_destination, read_manifest, save_model
from cscore.models.presets import ENCODERS, definition, names_an_encoder
from cscore.models.training import load_entailment, load_tagger
from cscore.progress import say
from cscore.settings import DEFAULT_SEED
from cscore.tasks.table import TASKS


def adapt(
    model: Annotated[
        str, typer.Argument(metavar="MODEL", help="An encoder's alias, Hub id or folder.")
    ],
    files: Annotated[list[Path], typer.Argument(metavar="FILE", help="Text to learn from.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new folder for the encoder.")],
    avoid: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Dev or test data. Text that repeats it is left out."),
    ] = None,
    columns: options.Columns = None,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the text.")] = 1,
    seed: options.SeedOption = DEFAULT_SEED,
    device: options.Device = "auto",
) -> None:
    """Train an encoder further on your unlabelled text.

    It trains as a masked language model. Give the new folder to `cscore train` as --model.
    """
    _check_new(out)
    source = definition(model, "pos").get("source", model)
    if not names_an_encoder(source):
        raise InputError(
            f"There is no encoder called {model!r}. Use {', '.join(ENCODERS)}, a folder, or a "
            "Hub id such as FacebookAI/xlm-roberta-base."
        )
    text = [s for file in files for s in read_sentences(file, columns=columns)]
    held_out = [s for file in avoid or [] for s in read_sentences(file)]
    text = without_duplicates(text, of=held_out)
    from cscore.models.neural import adaptation

    source = ENCODERS.get(source, source)
    with replacing(out) as draft:
        _check_new(out)  # another run may have made it meanwhile
        record = adaptation.adapt(source, text, draft, epochs=epochs, seed=seed, device=device)
        write_json(draft / adaptation.RECORD, record)
    say(f"Saved the encoder in {out}")


def _check_new(out: Path) -> None:
    if out.exists():
        raise InputError(f"{out}: exists already. Name a new folder.")


def export(
    folder: options.ModelFolder,
    out: Annotated[Path, typer.Argument(metavar="OUT", help="The model folder to write.")],
    check: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Text to compare on. The default is the sample."),
    ] = None,
    agreement: Annotated[
        float, typer.Option(min=0, max=1, help="The share of tags that must stay the same.")
    ] = 0.95,
) -> None:
    """Export an encoder as int8 ONNX, to run without torch."""
    check_destination(out, [folder, check])
    manifest = read_manifest(folder)
    if manifest.settings.get("kind") != "encoder" or "model.safetensors" not in manifest.files:
        raise InputError(
            f"{folder}: only an encoder can be exported, and only once. "
            "In place of best, train xlmr_crf or student."
        )
    sentences = read_sentences(check or HOME / "data/sample/pool.txt")
    if not sentences:
        raise InputError(f"{check}: holds no text to compare on. Give --check another file.")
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


def entail(
    folder: options.ModelFolder,
    file: Annotated[
        Path | None, typer.Argument(metavar="FILE", help="A file of pairs, or - for stdin.")
    ] = None,
    premise: Annotated[
        str | None, typer.Option(help="The dialogue: turns like NAME : text, with ## between.")
    ] = None,
    hypothesis: Annotated[str | None, typer.Option(help="A statement about the dialogue.")] = None,
    out: options.Out = None,
    columns: options.Columns = None,
    code: options.Code = None,
    device: options.Device = "auto",
) -> None:
    """Say whether a statement follows from a dialogue.

    Each pair gets a line of JSON with its label, that label's probability, and the turns that the
    model relied on.
    """
    output.check_out(out, [file, folder], [".jsonl"])
    if file and premise is None and hypothesis is None:
        pairs = read_pairs(file, columns=columns)
    elif not file and premise is not None and hypothesis is not None:
        if os.path.isfile(premise):  # noqa: PTH113 (Path.is_file raises on a long text)
            raise InputError(
                f"--premise takes the dialogue itself, and {premise} is a file. "
                f'Type --premise "$(cat {shlex.quote(premise)})".'
            )
        pairs = [Pair("1", premise, hypothesis)]
    else:
        raise InputError("Give either a FILE, or both --premise and --hypothesis.")
    verdicts = load_entailment(folder, device=device).predict(pairs)
    if file:  # the ids may be mere positions, so the texts go along to be matched on
        verdicts = [
            replace(verdict, premise=pair.premise, hypothesis=pair.hypothesis)
            for verdict, pair in zip(verdicts, pairs, strict=True)
        ]
    write_jsonl(out or STDIN, verdicts)
