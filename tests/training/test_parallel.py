import os
import signal
import threading
import time

import pytest

from graphbench.errors import GraphbenchError
from graphbench.training import parallel
from graphbench.training.parallel import cores, parallel_map
from tests.helpers import TINY, results


@pytest.fixture(params=["forked", "spawned"])
def workers(request, monkeypatch):
    if request.param == "spawned":
        monkeypatch.setattr("graphbench.training.parallel.can_fork", lambda: False)
    with cores(workers=2, threads=1):
        yield


def test_workers_keep_the_order_and_pass_errors_on(workers):
    def halve(number):
        if number < 0:
            raise GraphbenchError("negative")
        return number / 2, os.getpid()

    halves, processes = zip(*parallel_map(halve, range(5), "test"), strict=True)
    assert halves == (0, 0.5, 1, 1.5, 2)
    assert os.getpid() not in processes
    with pytest.raises(GraphbenchError, match="negative"):
        parallel_map(halve, [1, -1, 2], "test")


def test_a_killed_worker_is_an_error_not_a_hang(workers):
    with pytest.raises(GraphbenchError, match="workers=1"):
        parallel_map(lambda _: os._exit(9), [0, 1], "test")


def test_a_signal_that_reaches_another_thread_is_handled_while_the_workers_work(tmp_path):
    def handle(*_):
        (tmp_path / "handled").touch()

    def work(_):
        (tmp_path / "started").touch()
        return appears(tmp_path / "handled")

    def signal_this_thread():
        appears(tmp_path / "started")
        time.sleep(0.1)  # for the main thread to fall asleep
        signal.pthread_kill(threading.get_ident(), signal.SIGUSR1)

    before, thread = (
        signal.signal(signal.SIGUSR1, handle),
        threading.Thread(target=signal_this_thread),
    )
    thread.start()
    try:
        with cores(workers=2, threads=1):
            assert parallel_map(work, [0, 1], "test") == [True, True]
    finally:
        thread.join()
        signal.signal(signal.SIGUSR1, before)


def appears(path):
    for _ in range(400):
        if path.exists():
            return True
        time.sleep(0.05)
    return False


@pytest.mark.parametrize("job", [(), ("seeds=1", "transfer=post-finetune", "transfer.epochs=12")])
def test_the_cpu_beside_a_gpu_has_workers_and_the_same_scores(cli, monkeypatch, job):
    cli(*TINY, *job, "store=null", "workers=1", "out=alone")
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    pools, start = [], parallel._pool
    monkeypatch.setattr(parallel, "_pool", lambda *given: pools.append(given[0]) or start(*given))
    assert cli(*TINY, *job, "store=null", "workers=2", "device=cpu", "out=spread")[0] == 0
    assert set(pools) == {2}
    assert results("spread").equals(results("alone"))
