"""Where the config files are. Imports nothing heavy, so that --help stays quick."""

from collections.abc import Iterable
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries conf/ inside the package; a checkout has it at the top.
CONF = _PACKAGE / "conf" if (_PACKAGE / "conf/config.yaml").is_file() else _PACKAGE.parent / "conf"

COMPONENT_GROUPS = ("data", "features", "encoder", "pretrain", "transfer", "task", "probe")

config_dirs: list[str] = []  # the user's own


def use_config_dirs(folders: tuple[str, ...]) -> None:
    """Makes the data sets in the user's own config folders known, in place of earlier ones."""
    config_dirs[:] = folders


def option_files(group: str, folders: Iterable[str | Path] = ()) -> dict[str, Path]:
    """A group's options by name. As in Hydra, a built-in one wins over a user's of that name."""
    found = [path for folder in (*folders, CONF) for path in Path(folder, group).glob("*.yaml")]
    return dict(sorted({path.stem: path for path in found}.items()))
