"""Reading the pickles of the named data sets, after their checksum and through an allow-list."""

import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any


def unpickle(path: Path, allowed: Mapping[tuple[str, str], Any]) -> Any:
    class Restricted(pickle.Unpickler):
        def find_class(self, module: str, attribute: str) -> Any:
            if (module, attribute) not in allowed:
                raise pickle.UnpicklingError(f"{path.name} asks for {module}.{attribute}")
            return allowed[module, attribute]

    with path.open("rb") as file:
        return Restricted(file, encoding="latin1").load()
