"""The pre-trained mixer: a weight for each opinion, from its statistics and the others'."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import torch
from torch import Tensor, nn

from graphbench.transfer.blend.statistics import COUNT

FILE = Path(__file__).with_name("mixer.json")  # written by scripts/train-mixer
WIDTH, ROUNDS = 32, 2


class Mixer(nn.Module):
    """It knows some opinions by name, and judges any other by its statistics alone."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__()
        self.names = list(names)
        self.by_name = nn.Parameter(torch.zeros(1 + len(names), WIDTH))
        self.first = nn.Linear(COUNT, WIDTH)
        self.rounds = nn.ModuleList(
            nn.Sequential(nn.Linear(3 * WIDTH + 3, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH))
            for _ in range(ROUNDS)
        )
        self.votes = nn.ModuleList(nn.Linear(WIDTH, 1) for _ in range(ROUNDS + 1))
        self.total = nn.Linear(WIDTH, 1)

    def numbers(self, names: Sequence[str]) -> Tensor:
        return torch.tensor([1 + self.names.index(n) if n in self.names else 0 for n in names])

    def forward(
        self, numbers: Tensor, statistics: Tensor, agreement: Tensor, present: Tensor
    ) -> Tensor:
        """For a batch of blends. `present` is false where one has fewer opinions than the most."""
        h = nn.functional.silu(self.first(statistics) + self.by_name[numbers])

        def shares(vote: nn.Module) -> Tensor:
            return vote(h).masked_fill(~present[..., None], -torch.inf).softmax(1)

        for layer, vote in zip(self.rounds, self.votes, strict=False):
            share = shares(vote)
            same, linked = agreement.unbind(1)
            whole = (share * h).sum(1, keepdim=True).expand_as(h)
            support = [same @ share, linked @ share, share]
            h = h + layer(torch.cat([h, whole, same @ (share * h), *support], dim=2))
        share = shares(self.votes[-1])
        total = nn.functional.softplus(self.total((share * h).sum(1, keepdim=True)))
        return (total * share)[..., 0]

    def save(self, path: Path) -> None:
        state = {k: v.double().round(decimals=4).tolist() for k, v in self.state_dict().items()}
        content = {"version": 1, "names": self.names, "state": state}
        path.write_text(json.dumps(content, separators=(",", ":")) + "\n", encoding="utf-8")


@cache
def pretrained_mixer() -> Mixer:
    content = json.loads(FILE.read_text(encoding="utf-8"))
    with torch.random.fork_rng(devices=[]):  # the first call must draw no more than later ones
        mixer = Mixer(content["names"])
    mixer.load_state_dict({key: torch.tensor(value) for key, value in content["state"].items()})
    return mixer.requires_grad_(False)
