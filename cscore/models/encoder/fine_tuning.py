"""Training an encoder as a tagger."""

from collections.abc import Sequence

import torch
from torch.nn.functional import cross_entropy

from cscore.data.records import Sentence, TagTask
from cscore.data.seen import Seen
from cscore.evaluation.headline import headline
from cscore.models.callbacks import Callbacks
from cscore.models.encoder.crfs import Crfs
from cscore.models.encoder.networks import new_network
from cscore.models.encoder.settings import EncoderSettings
from cscore.models.encoder.tagger import EncoderTagger
from cscore.models.neural.devices import memory_advice, pick_device, pick_precision
from cscore.models.neural.revisions import pinned
from cscore.models.neural.training import Schedule, fit
from cscore.models.neural.windows import Window

# Padding is then 2% of the work on tweets, against 6% with the loop's default.
SORTED_TOGETHER = 128


def fine_tuned(
    train: Sequence[Sentence],
    dev: Sequence[Sentence],
    task: TagTask,
    settings: EncoderSettings,
    *,
    seed: int,
    device: str,
    callbacks: Callbacks,
) -> EncoderTagger:
    place = pick_device(device)
    precision = pick_precision(settings.precision, place)
    settings = pinned(settings).model_copy(update={"precision": precision})
    labels = sorted({label for sentence in train for label in sentence.labels(task)})
    codes = {c for s in train for c in s.labels("lid")} if settings.language != "none" else ()
    words = sorted({word for sentence in train for word in sentence.tokens})
    with memory_advice("Use a smaller encoder."):
        network = new_network(settings, labels, sorted(codes), words, seed=seed, device=place)
    seen = Seen.read(settings.source).plus([*train, *dev])
    tagger = EncoderTagger(task, settings, network, Crfs.train(train, task, settings), seen)
    windows = tagger.windows([sentence.tokens for sentence in train])
    held = tagger.text([sentence.tokens for sentence in dev], None)
    number_of = {label: number for number, label in enumerate(labels)}
    tags = [[number_of[tag] for tag in sentence.labels(task)] for sentence in train]
    languages = tagger.numbered([sentence.lang or () for sentence in train])

    def loss_of(batch: list[int]) -> torch.Tensor:
        chosen = [windows[i] for i in batch]
        first, second = network(chosen, languages)
        loss = _loss(first, chosen, tags)
        return loss if second is None else loss + _loss(second, chosen, languages)

    def dev_score() -> float | None:
        return headline(dev, tagger.decoded(tagger.scores(held)), task)

    schedule = Schedule(
        settings.epochs,
        settings.batch_size,
        settings.learning_rate,
        seed,
        settings.patience,
        settings.precision,
        network.speed,
        sorted_together=SORTED_TOGETHER,
    )
    with network.narrowed(windows + held.windows):
        fit(network, [len(w.units) for w in windows], loss_of, dev_score, schedule, callbacks)
    return tagger


def _loss(logits: torch.Tensor, windows: Sequence[Window], gold: list[list[int]]) -> torch.Tensor:
    wanted = [gold[window.sentence][word] for window in windows for word in window.words]
    return cross_entropy(logits, torch.tensor(wanted, device=logits.device))
