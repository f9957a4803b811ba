import pytest
import torch
from torch import nn
from torch.testing import assert_close

from graphbench.errors import GraphbenchError
from graphbench.randomness import Stream
from graphbench.training.loop import Group, Schedule, train


@pytest.mark.parametrize("lr_decay", ["none", "cosine"])
def test_the_loop_takes_the_steps_of_torchs_adam(lr_decay):
    ours, theirs, x = nn.Linear(3, 2), nn.Linear(3, 2), torch.randn(8, 3)
    theirs.load_state_dict(ours.state_dict())
    schedule = Schedule(epochs=15, lr=0.05, weight_decay=0.1, lr_decay=lr_decay)
    train([Group(ours)], lambda _: [ours(x).square().mean()], schedule, name="test")

    optimiser = torch.optim.Adam(theirs.parameters(), lr=0.05, weight_decay=0.1)
    decay = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, 15)
    for _ in range(15):
        optimiser.zero_grad()
        theirs(x).square().mean().backward()
        optimiser.step()
        if lr_decay == "cosine":
            decay.step()
    assert_close(ours.state_dict(), theirs.state_dict())


def test_halving_is_torchs_step_schedule():
    optimiser = torch.optim.SGD(nn.Linear(1, 1).parameters(), lr=0.01)
    decay = torch.optim.lr_scheduler.StepLR(optimiser, 50, 0.5)
    for epoch in range(120):
        assert (
            Schedule(epochs=120, lr=0.01, lr_decay="halving").lr_at(epoch) == decay.get_last_lr()[0]
        )
        optimiser.step()
        decay.step()


def test_a_parameter_without_a_gradient_skips_that_step_as_in_torch():
    ours, theirs = (nn.ParameterList([torch.ones(2), torch.ones(3)]) for _ in range(2))

    def loss(parameters, epoch):
        return sum(each.square().sum() for each in parameters[: 1 + epoch % 2])

    train([Group(ours)], lambda epoch: [loss(ours, epoch)], Schedule(epochs=7, lr=0.1), name="t")
    optimiser = torch.optim.Adam(theirs.parameters(), lr=0.1)
    for epoch in range(7):
        optimiser.zero_grad()
        loss(theirs, epoch).backward()
        optimiser.step()
    assert_close(ours.state_dict(), theirs.state_dict())


def test_patience_stops_and_the_best_epoch_is_kept():
    module, scores, seen = nn.Linear(1, 1), iter([1, 3, 2, 2, 9]), []

    def validate():
        seen.append(module.bias.item())
        return next(scores)

    schedule = Schedule(epochs=5, lr=0.1, patience=2)
    curve = train(
        [Group(module)], lambda _: [module.bias.sum()], schedule, name="t", validate=validate
    )
    assert [row["validation"] for row in curve] == [1, 3, 2, 2]
    assert module.bias.item() == seen[1] != seen[-1]


@pytest.mark.parametrize(("window", "epochs"), [(1, 6), (3, 12)])
def test_over_a_window_one_lucky_loss_does_not_stop_a_descent(window, epochs):
    module, losses = nn.Linear(1, 1), [20, 19, 13, 17, 16, 15, 14, 13, 12, 11, 10, 9]
    curve = train(
        [Group(module)],
        lambda epoch: [module.bias.sum() * 0 + losses[epoch]],
        Schedule(epochs=12, lr=0.1, patience=3),
        name="t",
        window=window,
    )
    assert len(curve) == epochs


def test_a_loss_that_is_not_finite_names_the_setting():
    module = nn.Linear(1, 1)
    with pytest.raises(GraphbenchError, match=r"pretrain\.lr"):
        train(
            [Group(module)],
            lambda _: [module.bias.sum() / 0],
            Schedule(epochs=2, lr=1),
            name="pretrain",
        )


def test_streams_resume_and_disturb_nothing():
    outside = torch.get_rng_state()
    stream = Stream(0, "a")
    with stream:
        first = torch.rand(2)
        with Stream(0, "b"):
            other = torch.rand(2)
    with stream:
        second = torch.rand(2)
    with Stream(0, "a"):
        assert torch.equal(torch.rand(4), torch.cat([first, second]))
    assert not torch.equal(first, other)
    assert torch.equal(outside, torch.get_rng_state())
