import copy
from dataclasses import replace

import pytest
import torch

from cscore import InputError, InputWarning
from cscore.models.kind import NO_CALLBACKS, Callbacks
from cscore.models.neural.devices import pick_device, pick_precision
from cscore.models.neural.encoders import load_token_classifier
from cscore.models.neural.training import Schedule, fit, only_rows

IDS = torch.tensor([[2, 9, 30, 3]])


def train(model, dev_score=lambda: None, callbacks=NO_CALLBACKS, **changes):
    plain = Schedule(epochs=3, batch_size=2, learning_rate=0.01, seed=1, precision="float32")
    labels = torch.tensor([[0, 1, 1, 0]])

    def loss_of(batch):
        return model(IDS, labels=labels).loss * (1 + batch[0])

    return fit(model, [4] * 4, loss_of, dev_score, replace(plain, **changes), callbacks)


@pytest.fixture
def model(tiny_encoder):
    return load_token_classifier(tiny_encoder, ["A", "B"])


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


def test_training_stops_when_dev_has_not_improved_for_patience_epochs(model):
    scores = iter([0.2, 0.9, 0.5, 0.8, 0.95])
    assert len(train(model, scores.__next__, epochs=5, patience=2)) == 4


@pytest.mark.parametrize("scores", [[0.1, 0.2, 0.3], [0.9, 0.2, 0.3], [0.1, 0.9, 0.3]])
def test_a_resumed_run_ends_where_an_unbroken_one_does(model, tmp_path, scores):
    unbroken, killed = copy.deepcopy(model), copy.deepcopy(model)
    whole = train(unbroken, iter(scores).__next__)
    callbacks = Callbacks(tmp_path / "checkpoint.pt")
    with pytest.raises(StopIteration):
        train(killed, iter(scores[:2]).__next__, callbacks)
    epochs = train(model, iter(scores[2:]).__next__, callbacks)
    assert [(e.loss, e.resumed) for e in epochs] == [(e.loss, e.number < 3) for e in whole]
    torch.testing.assert_close(model.state_dict(), unbroken.state_dict(), atol=0, rtol=0)
    assert not callbacks.checkpoint.exists()


def test_running_out_of_memory_names_the_setting_to_lower(model):
    with pytest.raises(InputError, match=r"out of memory\. Lower batch_size"):
        train(model, lambda: torch.empty(2**60, dtype=torch.uint8))


@pytest.mark.parametrize(("native", "chosen"), [(True, "bfloat16"), (False, "float32")])
def test_bfloat16_is_chosen_only_where_the_cpu_has_it(monkeypatch, native, chosen):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: {"avx512_bf16": native})
    assert pick_precision("auto", torch.device("cpu")) == chosen


def test_training_needs_no_kernel_that_apples_gpu_lacks(model, monkeypatch):
    for name in ("_has_foreach_support", "_device_has_foreach_support"):
        monkeypatch.setattr(torch.nn.utils.clip_grad, name, lambda *_: False)
    first, _, last = train(model)
    assert last.loss < first.loss


def test_a_card_too_old_for_torch_is_passed_over_or_refused(monkeypatch):
    def ones(*_, device):
        raise RuntimeError("CUDA error: no kernel image is available\nand some advice")

    monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda **_: torch.device("cuda"))
    monkeypatch.setattr(torch.accelerator, "device_count", lambda: 1)
    monkeypatch.setattr(torch, "ones", ones)
    with pytest.warns(InputWarning, match=r"CPU is used.*no kernel image is available\)"):
        assert pick_device().type == "cpu"
    with pytest.raises(InputError, match="Install a torch that supports it"):
        pick_device("cuda")


def test_a_gpu_is_chosen_when_there_is_one(monkeypatch):
    monkeypatch.setattr(torch, "ones", lambda *_, device: torch.tensor(1))
    for found, chosen in ((torch.device("cuda"), "cuda"), (None, "cpu")):
        monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda gpu=found, **_: gpu)
        assert pick_device().type == chosen
    with pytest.raises(InputError, match="no device 'cuda'"):
        pick_device("cuda")
