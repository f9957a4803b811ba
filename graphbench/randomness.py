"""Independent random streams derived from one seed."""

import hashlib
from typing import Self

import torch


class Stream:
    """The random numbers for one purpose ("splits", "weights", "sampling") under one seed.

    Inside `with stream:` every torch draw comes from it, those of dropout and of users' plug-ins
    too. Entering it again goes on where it left off, and the caller's own state is put back.
    """

    def __init__(self, seed: int, *purpose: str | int) -> None:
        digest = hashlib.sha256(repr((seed, *purpose)).encode()).digest()
        self.seed = int.from_bytes(digest[:4])
        self._own: dict[torch.Generator, torch.Tensor] = {}
        self._outer: dict[torch.Generator, torch.Tensor] = {}

    def __enter__(self) -> Self:
        self._outer = {generator: generator.get_state() for generator in default_generators()}
        for generator in self._outer:
            if generator in self._own:
                generator.set_state(self._own[generator])
            else:
                generator.manual_seed(self.seed)
        return self

    def __exit__(self, *exception: object) -> None:
        for generator, state in self._outer.items():
            self._own[generator] = generator.get_state()
            generator.set_state(state)


def default_generators() -> tuple[torch.Generator, ...]:
    return (torch.default_generator, *torch.cuda.default_generators)


def draw_seed() -> int:
    """A seed for another library, from the stream in force."""
    return int(torch.randint(2**31, ()))
