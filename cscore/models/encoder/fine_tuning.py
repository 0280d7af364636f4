"""Fine-tune an encoder as a tagger or a classifier."""

from collections.abc import Sequence
from functools import partial

import torch
from torch.nn.functional import cross_entropy

from cscore.data.records import CLASSIFY
from cscore.data.seen import Seen
from cscore.errors import InputError
from cscore.models.crf import CrfSettings, CrfTagger
from cscore.models.encoder import EncoderClassifier, EncoderModel, EncoderSettings, EncoderTagger
from cscore.models.encoder.network import WHOLE_WORDS, new_network
from cscore.models.ensemble import Ensemble, trained_voter
from cscore.models.kind import Training
from cscore.models.neural.devices import memory_advice, pick_device, pick_precision
from cscore.models.neural.revisions import pinned
from cscore.models.neural.training import Schedule, fit
from cscore.models.neural.windows import Window

# Padding is then 2% of the work on tweets, against 6% with the loop's default.
SORTED_TOGETHER = 128


def fine_tuned(training: Training, settings: EncoderSettings) -> EncoderModel:
    _check_language_mode(training, settings)
    task, train, dev = training.task, training.train, training.dev
    device = pick_device(training.device)
    precision = pick_precision(settings.precision, device)
    settings = pinned(settings).model_copy(update={"precision": precision})
    labels = sorted({label for sentence in train for label in task.labels(sentence)})
    codes = {c for s in train for c in s.labels("lid")} if settings.language != "none" else ()
    words = sorted({word for sentence in train for word in sentence.tokens})
    with memory_advice("Use a smaller encoder."):
        network = new_network(
            settings, labels, sorted(codes), words, seed=training.seed, device=device
        )
    seen = Seen.read(settings.source).plus([*train, *dev])
    model: EncoderClassifier | EncoderTagger
    voter = trained_voter(train, task.name) if settings.lexical else None
    ensemble = Ensemble(voter, settings.lexical_weight(task.name))
    if task.name == CLASSIFY:
        model = EncoderClassifier(CLASSIFY, settings, network, seen, ensemble=ensemble)
        tag_loss = _text_loss
    else:
        reads_ids = settings.language == "input"
        identifier = CrfTagger.train(train, "lid", CrfSettings()) if reads_ids else None
        model = EncoderTagger(task.name, settings, network, seen, identifier, ensemble=ensemble)
        tag_loss = partial(_word_loss, weights=[sentence.loss_weights for sentence in train])
    windows, dev_windows = (model.windows([s.tokens for s in part]) for part in (train, dev))
    number_of = {label: number for number, label in enumerate(labels)}
    gold = [[number_of[label] for label in task.labels(sentence)] for sentence in train]
    languages = model.numbered([sentence.lang or () for sentence in train])

    def loss_of(batch: list[int]) -> torch.Tensor:
        chosen = [windows[i] for i in batch]
        tag_logits, language_logits = network(chosen, languages)
        loss = tag_loss(tag_logits, chosen, gold)
        if language_logits is None:
            return loss
        return loss + _word_loss(language_logits, chosen, languages)

    def dev_score() -> float | None:
        return task.score(dev, model.predict(dev))

    schedule = Schedule(
        settings.epochs,
        settings.batch_size,
        settings.learning_rate,
        training.seed,
        settings.patience,
        settings.precision,
        network.speed,
        last_epoch=training.last_epoch,
        sorted_together=SORTED_TOGETHER,
    )
    frozen = network.frozen_below(settings.top_layers, settings.source, settings.revision)
    with network.narrowed(windows + dev_windows), frozen:
        lengths = [len(window.units) for window in windows]
        epochs = fit(network, lengths, loss_of, dev_score, schedule, training.callbacks)
    if dev and settings.front_end == "pieces" and not settings.lexical and task.name != CLASSIFY:
        best_dev = max(epoch.dev or 0 for epoch in epochs)
        with network.whole_words():
            setattr(network.model.config, WHOLE_WORDS, [best_dev, dev_score() or 0])
    return model


def _word_loss(
    logits: torch.Tensor,
    windows: Sequence[Window],
    gold: list[list[int]],
    weights: Sequence[Sequence[int] | None] = (),
) -> torch.Tensor:
    places = [(window.sentence, word) for window in windows for word in window.words]
    wanted = torch.tensor([gold[s][word] for s, word in places], device=logits.device)
    counts = [row[word] if weights and (row := weights[s]) else 1 for s, word in places]
    losses = cross_entropy(logits, wanted, reduction="none")
    return torch.sum(losses * losses.new_tensor(counts)) / max(sum(counts), 1)


def _text_loss(
    logits: torch.Tensor, windows: Sequence[Window], gold: list[list[int]]
) -> torch.Tensor:
    """Each window of a long text has the text's label."""
    means = [rows.mean(dim=0) for rows in logits.split([len(window.words) for window in windows])]
    wanted = torch.tensor([gold[window.sentence][0] for window in windows], device=logits.device)
    return cross_entropy(torch.stack(means), wanted)


def _check_language_mode(training: Training, settings: EncoderSettings) -> None:
    if settings.language == "none":
        return
    if training.task.name not in ("pos", "ner"):
        raise InputError(f"A {training.task.model} has no language mode. Set language: none.")
    if bare := sum(sentence.lang is None for sentence in training.train):
        raise InputError(
            f"language: {settings.language} needs language ids, and {bare:,} training sentences "
            "have none. Add a lang column, or predict one with --lid or the corpus's lid key."
        )
