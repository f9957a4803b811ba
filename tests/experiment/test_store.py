import shutil
from pathlib import Path

from tests.helpers import ROOT, TINY, process, results


def encoders():
    return sorted(Path("outputs/store/encoders").iterdir())


def test_jobs_share_an_encoder_unless_something_that_shapes_it_differs(cli):
    cli(*TINY, "seeds=1")
    cli(*TINY, "seeds=1", "probe=mlp", "data.target=barabasi-albert", "transfer.batch_norm=source")
    assert len(encoders()) == 1
    changes = [
        "seed=1",
        "data.source=barabasi-albert",
        "features.degree.width=8",
        "pretrain.lr=0.1",
        "encoder.depth=1",
    ]
    for count, change in enumerate(changes, start=2):
        cli(*TINY, "seeds=1", "controls=false", change)
        assert len(encoders()) == count


def test_hits_and_recomputed_damage_give_the_fresh_numbers(cli):
    cli(*TINY, "store=null", "out=fresh")
    cli(*TINY, "out=filled")
    assert "Reused 6 of 6" in cli(*TINY, "out=hit")[1]
    for entry in Path("outputs/store").glob("[er]*/*"):
        entry.write_bytes(entry.read_bytes().replace(b"0.", b"1."))
    assert "Reused" not in cli(*TINY, "out=mended")[1]
    for name in ("filled", "hit", "mended"):
        assert results(name).equals(results("fresh"))


def test_a_change_to_a_plot_keeps_the_store_and_one_to_a_loss_does_not():
    for folder in ("graphbench", "conf"):
        shutil.copytree(ROOT / folder, folder)  # `python -m` takes the copy in this folder
    process(*TINY)
    for file, reused in (("report/figures.py", True), ("objectives/egi.py", False)):
        with Path("graphbench", file).open("a") as source:
            source.write("# edited\n")
        assert ("done: 1" in process(*TINY, "dry_run=true").stdout) == reused
