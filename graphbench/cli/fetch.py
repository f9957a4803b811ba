"""`graphbench fetch`"""

from pathlib import Path

from graphbench.cli.command import Command
from graphbench.config.components import dataset_of
from graphbench.config.settings import Settings, uses_only
from graphbench.data.download import data_folder, fetch, manifest


class Fetch(Command):
    def check(self, settings: Settings) -> dict[str, str]:
        dataset_of(settings)
        return uses_only("fetch", "data")

    def execute(self, settings: Settings, folder: Path) -> None:
        if "data" in settings.typed:
            what = ", ".join(network.name for network in dataset_of(settings).networks(0))
        else:
            what = f"{len([fetch(name) for name in manifest()])} files"
        print(f"Ready and checked in {data_folder()}: {what}.")
