"""Reading the pickles of the named data sets, after their checksum and through an allow-list."""

import pickle
from collections.abc import Mapping
from typing import Any

from graphbench.data.download import fetch


def unpickle(name: str, allowed: Mapping[tuple[str, str], Any]) -> Any:
    class Restricted(pickle.Unpickler):
        def find_class(self, module: str, attribute: str) -> Any:
            if (module, attribute) not in allowed:
                raise pickle.UnpicklingError(f"{name} asks for {module}.{attribute}")
            return allowed[module, attribute]

    with fetch(name).open("rb") as file:
        return Restricted(file, encoding="latin1").load()
