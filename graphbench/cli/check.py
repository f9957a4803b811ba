"""`graphbench check`"""

from pathlib import Path

from graphbench.cli.command import Command
from graphbench.config.components import ModelSettings
from graphbench.config.settings import Settings, uses_only
from graphbench.experiment.contracts import check_model


class Check(Command):
    def check(self, settings: Settings) -> dict[str, str]:
        return uses_only("check", "encoder", "pretrain")

    def execute(self, settings: Settings, folder: Path) -> None:
        check_model(ModelSettings.of(settings))
        encoder, objective = settings.encoder["_name_"], settings.pretrain["_name_"]
        print(f"encoder={encoder} pretrain={objective}: no problems found.")
