"""`graphbench fetch`"""

from pathlib import Path

from graphbench.cli.command import Command
from graphbench.config.data import dataset_of
from graphbench.config.settings import Settings, uses_only
from graphbench.data.download import data_folder
from graphbench.data.published import published


class Fetch(Command):
    def check(self, settings: Settings) -> dict[str, str]:
        dataset_of(settings)
        return uses_only("fetch", "data")

    def execute(self, settings: Settings, folder: Path) -> None:
        if "data" in settings.typed:
            what = ", ".join(network.name for network in dataset_of(settings).networks(0))
        else:
            files = {name: each for each in published().values() for name in each.files}
            what = f"{len([each.fetch(name) for name, each in files.items()])} files"
        print(f"Ready and checked in {data_folder()}: {what}.")
