from types import SimpleNamespace

from graphbench.training import progress
from graphbench.training.parallel import cores, parallel_map


def test_off_a_terminal_a_long_loop_writes_lines_at_doubling_gaps(monkeypatch, capsys):
    clock = SimpleNamespace(now=100, time=lambda: clock.now)
    monkeypatch.setattr(progress, "time", clock)
    monkeypatch.setattr(progress, "FIRST_LINE_SECONDS", 15)
    for _ in progress.progress(range(2), "seeds"):
        for epoch in progress.progress(range(100), "pretrain"):
            clock.now += 1
            if epoch == 39:
                break
    assert capsys.readouterr().err.splitlines() == [
        "After 15 s: seeds 1 of 2, pretrain 16 of 100.",
        "After 30 s: seeds 1 of 2, pretrain 31 of 100.",
        "After 60 s: seeds 2 of 2, pretrain 21 of 100.",
    ]
    assert list(progress.progress("abc", "short")) == ["a", "b", "c"]
    assert not capsys.readouterr().err


def test_workers_say_how_far_they_are(monkeypatch, capfd):
    monkeypatch.setattr(progress, "FIRST_LINE_SECONDS", 0)
    with cores(workers=2, threads=1):
        assert parallel_map(abs, [-1, -2], "seeds") == [1, 2]
    assert "s: seeds 1 of 2." in capfd.readouterr().err
