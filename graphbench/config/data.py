"""A job's data set. It stands apart from the other parts, so that `inspect` loads no model."""

from graphbench.config.build import build
from graphbench.config.settings import Settings
from graphbench.data import Dataset


def dataset_of(settings: Settings) -> Dataset:
    return build("data", settings.data, Dataset)
