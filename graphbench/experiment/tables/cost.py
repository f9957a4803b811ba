"""How long a table's parts would take, from the times that its file records."""

from dataclasses import replace

from graphbench.config.settings import Settings
from graphbench.experiment.job import DEFAULT_SEEDS
from graphbench.experiment.tables.base import PaperTable
from graphbench.experiment.tables.request import Request


def core_minutes(table: PaperTable, request: Request) -> dict[str, float]:
    """By label. A recorded time is scaled by the seeds, folds and steps that a part really has."""
    plain = replace(request, settings=replace(request.settings, overrides=()), budget="default")
    defaults = table.parts(Request(plain.settings))
    share = 2 * table.minutes / sum(part.cost or 1 for part in defaults)
    by_default = {part.own: part for part in table.parts(plain)}
    by_full = {part.own: part for part in table.parts(replace(plain, budget="full"))}
    found = {}
    for part in table.parts(request):
        if request.budget == "full" and part.cost:
            minutes, timed = part.cost, by_full.get(part.own, part)
        else:
            minutes, timed = share * (part.cost or 1), by_default.get(part.own, part)
        asked, recorded = (_work(request.compose(each.overrides)[0]) for each in (part, timed))
        found[part.label] = minutes * asked / recorded
    return found


def _work(settings: Settings) -> float:
    task, pretrain, transfer = settings.task, settings.pretrain, settings.transfer
    seeds = settings.seeds or (1 if "folds" in task else DEFAULT_SEEDS)
    splits = task.get("first_folds") or task.get("folds") or task.get("splits") or 1
    tuning = splits * transfer.get("epochs", 0)
    pairs = pretrain.get("anchors", 0) * pretrain.get("steps", 0) if "anchors" in pretrain else 0
    return seeds * max((pairs or pretrain.get("epochs", 0)) + tuning, 1)
