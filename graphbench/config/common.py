"""The top-level keys, which every command has. Checking them loads no numerical library."""

from graphbench.config.build import allow_plugins, checked
from graphbench.config.settings import Settings
from graphbench.errors import GraphbenchError
from graphbench.locations import use_config_dirs


def check_common(settings: Settings) -> None:
    checked("", settings.as_config(), Settings)
    allow_plugins(settings)
    use_config_dirs(settings.config_dirs)
    if settings.backend == "dgl":
        from graphbench.graph import kernels

        kernels.resolve(settings.backend)
        if settings.device == "cuda":
            raise GraphbenchError(
                "backend=dgl runs on the CPU only. Use device=cpu or backend=auto."
            )
