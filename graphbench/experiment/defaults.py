"""A recipe's transfer mode and probe give way where they cannot serve. Typed ones never do."""

from dataclasses import replace

import yaml

from graphbench.config.build import build, class_of
from graphbench.config.components import transfer_of
from graphbench.config.settings import Settings, Spec, within
from graphbench.errors import GraphbenchError
from graphbench.locations import option_files
from graphbench.tasks import Task
from graphbench.tasks.graph import GraphClassification
from graphbench.tasks.link import LinkPrediction
from graphbench.tasks.node import NodeClassification
from graphbench.tasks.probes import Probe
from graphbench.transfer import Transfer
from graphbench.transfer.blend.mode import Blend


def option(group: str, name: str) -> Spec:
    return {"_name_": name, **yaml.safe_load(option_files(group)[name].read_bytes())}


def direct_like(transfer: Spec) -> Spec:
    return option("transfer", "direct") | {"batch_norm": transfer["batch_norm"]}


def with_serving_defaults(settings: Settings) -> Settings:
    typed, predicts = settings.typed, settings.command["_name_"] == "predict"
    if not predicts and "recipe" not in typed:
        return settings
    task = build("task", settings.task, Task)
    chose_probe = any(within(key, "probe") for key in typed)
    chose_mode = any(within(key, "transfer") and key != "transfer.batch_norm" for key in typed)
    if issubclass(class_of("transfer", settings.transfer, Transfer), Blend) and not chose_mode:
        served = NodeClassification | GraphClassification if predicts else NodeClassification
        if chose_probe or not isinstance(task, served):
            settings = replace(settings, transfer=direct_like(settings.transfer))
    if chose_probe or (predicts and isinstance(task, LinkPrediction)):
        return settings
    try:
        transfer_of(settings.transfer).check(task, build("probe", settings.probe, Probe))
    except GraphbenchError:  # links and fine-tuning need a probe that is a network
        return replace(settings, probe=option("probe", "linear"))
    return settings
