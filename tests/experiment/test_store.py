from pathlib import Path

from tests.helpers import TINY, results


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
