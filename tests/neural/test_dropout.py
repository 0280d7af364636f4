import pytest
import torch
from torch.nn.functional import dropout, scaled_dot_product_attention

from cscore.neural.dropout import cheap_dropout

CPU = torch.device("cpu")


@pytest.mark.parametrize("dtype", [torch.float32, torch.bfloat16])
@pytest.mark.parametrize("share", [1e-9, 0.1, 0.5, 1 - 1e-9])
def test_it_drops_the_share_asked_for(share, dtype):
    torch.manual_seed(1)
    with cheap_dropout(CPU):
        out = dropout(torch.ones(301, 333, dtype=dtype).T, share)
    assert (out == 0).float().mean().item() == pytest.approx(share, abs=0.005)
    assert out.dtype == dtype


def test_cells_that_share_a_draw_are_independent():
    torch.manual_seed(1)
    with cheap_dropout(CPU):
        kept = dropout(torch.ones(50_000, 4), 0.5)
    assert torch.allclose(kept.T.corrcoef(), torch.eye(4), atol=0.02)


def test_the_gradient_goes_through_the_same_mask():
    ones = torch.ones(99, requires_grad=True)
    with cheap_dropout(CPU):
        out = dropout(ones, 0.5)
    out.sum().backward()
    assert set(out.tolist()) == {0, 2}
    assert torch.equal(ones.grad, out)


def test_it_reaches_attention_and_follows_the_seed():
    vectors = torch.rand(2, 2, 9, 4)

    def attended():
        torch.manual_seed(1)
        return scaled_dot_product_attention(vectors, vectors, vectors, dropout_p=0.5)

    with cheap_dropout(CPU):
        first, second = attended(), attended()
    assert torch.equal(first, second)
    assert not torch.equal(first, attended())
