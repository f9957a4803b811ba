"""`graphbench inspect`"""

from pathlib import Path

from graphbench.cli.command import Command
from graphbench.config.data import dataset_of
from graphbench.config.settings import Settings, uses_only
from graphbench.report.graphs import graphs_frame, plot_degrees
from graphbench.report.table import frame_table, save_csv


class Inspect(Command):
    writes = ("graphs.csv", "degrees.png")

    def check(self, settings: Settings) -> dict[str, str]:
        dataset_of(settings)
        return uses_only("inspect", "data", "seed")

    def execute(self, settings: Settings, folder: Path) -> None:
        dataset = dataset_of(settings)
        networks = dataset.networks(settings.seed)
        frame = graphs_frame(networks)
        save_csv(frame, folder / "graphs.csv")
        plot_degrees(networks, folder / "degrees.png")
        credits = dict.fromkeys(f"Credit: {each.credit}." for each in networks if each.credit)
        notes = [*dataset.notes_on(networks), *credits]
        print(frame_table(f"data={settings.data['_name_']}", frame, notes).text())
