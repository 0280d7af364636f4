import copy

import pytest
import torch

from cscore import InputError
from cscore.neural.devices import pick_device
from cscore.neural.embeddings import only_rows
from cscore.neural.encoders import load_token_classifier
from cscore.neural.training import fit

IDS = torch.tensor([[2, 9, 30, 3]])


def train(model, dev_score=lambda: None):
    torch.manual_seed(1)
    fit(
        model,
        [4] * 4,
        lambda _: model(IDS, labels=torch.tensor([[0, 1, 1, 0]])).loss,
        dev_score,
        epochs=3,
        batch_size=2,
        learning_rate=0.01,
        seed=1,
    )


@pytest.fixture
def model(tiny_encoder):
    return load_token_classifier(tiny_encoder, ["A", "B"])[0]


def test_training_only_the_rows_in_use_gives_the_same_model(model):
    before, plain = copy.deepcopy(model), copy.deepcopy(model)
    train(plain)
    with only_rows(model, IDS[0].tolist()):
        assert len(model.get_input_embeddings().weight) == 4
        train(model)
    torch.testing.assert_close(model.state_dict(), plain.state_dict(), atol=1e-3, rtol=0)
    for (name, old), new in zip(before.named_parameters(), model.parameters(), strict=True):
        assert name.endswith("key.bias") or not torch.equal(old, new), name


def test_the_best_epoch_on_dev_is_kept(model):
    states, scores = [], iter([0.2, 0.9, 0.5])

    def dev_score():
        states.append(model.classifier.weight.detach().clone())
        return next(scores)

    train(model, dev_score)
    assert [torch.equal(model.classifier.weight, state) for state in states] == [False, True, False]


def test_a_gpu_is_chosen_when_there_is_one(monkeypatch):
    for found, chosen in ((torch.device("cuda"), "cuda"), (None, "cpu")):
        monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda gpu=found, **_: gpu)
        assert pick_device().type == chosen
    with pytest.raises(InputError, match="no device 'cuda'"):
        pick_device("cuda")
