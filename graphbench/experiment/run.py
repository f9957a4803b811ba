"""A run: for each seed and target, for the method and each control, pre-train, fit and score."""

from dataclasses import replace
from pathlib import Path

from graphbench.config.components import transfer_of
from graphbench.experiment import keys
from graphbench.experiment.job import METHOD, Job
from graphbench.experiment.machine import machine_for
from graphbench.experiment.preflight import check_data, notes_on
from graphbench.experiment.pretrained import Encoders, Pretraining
from graphbench.experiment.record import CurveRows, Result, SeedRecord, outcome_of
from graphbench.experiment.shallow import shallow_rows, shallow_scores
from graphbench.experiment.stalled import stalled_notes
from graphbench.report.outcome import Outcome
from graphbench.tasks import Problem
from graphbench.tasks.measurement import Scores
from graphbench.training.parallel import parallel_map
from graphbench.transfer import Model


def run(job: Job, out: Path | None = None) -> tuple[Outcome, CurveRows]:
    """Returns the scores and the training curves. The method's checkpoints go into `out`."""
    graphs = [each.graph for each in job.networks(job.settings.seed)]
    with machine_for(job.settings, graphs, len(job.seeds)):
        stored = keys.is_stored(job)
        check_data(job, inputs=not stored)
        if stored:  # reading is quicker than starting workers
            records = [run_seed(job, seed, out) for seed in job.seeds]
        else:
            if job.settings.controls:  # once, for the workers to inherit
                for target in job.dataset.targets(job.settings.seed):
                    shallow_rows(job.pose(target, job.settings.seed))
            records = parallel_map(lambda seed: run_seed(job, seed, out), job.seeds, "seeds")
    curves = [row for record in records for row in record.curves]
    stalled = dict.fromkeys(note for record in records for note in record.notes)
    return outcome_of(job, records, [*stalled, *notes_on(job)]), curves


def run_seed(job: Job, seed: int, out: Path | None) -> SeedRecord:
    record, encoders = SeedRecord(job, seed), Encoders(job)
    for target in job.dataset.targets(seed):
        problem = job.pose(target, seed)
        joined = job.joined([target])

        for role in job.arms():
            pretraining = Pretraining.for_arm(job, role, target, problem)
            if role == METHOD and job.checkpoint is None:
                record.add_encoder(target, encoders.get(pretraining), out)
            if role == METHOD:
                record.notes += stalled_notes(encoders.get(pretraining), job.model)
            with job.store.result(keys.result(job, role, target, pretraining, joined)) as entry:
                if not entry.reused:
                    model = encoders.get(pretraining).model(job.device)
                    model = replace(model, joined=joined, source=pretraining.labels)
                    entry.save(fit_and_score(job, role, model, problem))
            record.add_arm(role, target, Result(*entry.value), entry.reused)

        if job.settings.controls:
            with job.store.result(keys.baselines(job, target, seed)) as entry:
                if not entry.reused:
                    entry.save(score_baselines(job, problem))
            for name, result in entry.value.items():
                record.add_baseline(name, target, Result(*result))
    return record


def fit_and_score(job: Job, role: str, model: Model, problem: Problem) -> Result:
    transfer, problem = transfer_of(job.transfer_spec(role)), problem.to(job.device)
    predictors = transfer.fit(model, problem, job.inputs, job.probe)
    curve = [{"split": i, **row} for i, each in enumerate(predictors) for row in each.curve]
    result = Result(problem.score(predictors), curve, None, [each.shares for each in predictors])
    if not job.settings.tune:
        return result

    held_out = problem.on_validation()
    if any(predictor.saw_validation for predictor in predictors):
        predictors = transfer.fit(model, held_out, job.inputs, job.probe)
    return result._replace(validation=held_out.leading_scores(predictors))


def score_baselines(job: Job, problem: Problem) -> dict[str, Result]:
    """Those that use the probe are tuned as the arms are."""

    def scored(problem: Problem) -> dict[str, Scores]:
        return shallow_scores(problem) | problem.baselines(job.probe)

    scores = scored(problem)
    held_out = scored(problem.on_validation()) if job.settings.tune else {}
    leading = {name: next(iter(found.values())) for name, found in held_out.items()}
    return {name: Result(found, [], leading.get(name)) for name, found in scores.items()}
