import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import exactmc as emc
from exactmc import _engine

ENDLESS = "sum([sum([i * j % 7 for i in 1..10^6]) for j in 1..10^6])"


def python(code, **environment):
    return subprocess.Popen([sys.executable, "-c", code], env={**os.environ, **environment},
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True)
    return state.stdout.strip()[:1] not in ("", "Z")


def assert_ends(pid):
    deadline = time.monotonic() + 20
    while is_running(pid):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def assert_recovers(handle):
    assert emc.choose(4, 2) == 6
    with pytest.raises(emc.Error, match="a distribution, is lost"):
        emc.mean(handle)


def test_ctrl_c():
    d = emc.point(1)
    threading.Timer(0.2, signal.pthread_kill, [threading.get_ident(), signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        emc.evaluate(ENDLESS)
    assert not is_running(d._engine.process.pid)
    assert_recovers(d)


def test_ctrl_c_in_a_function():
    d = emc.point(1)
    with pytest.raises(KeyboardInterrupt):
        emc.mean(d, lambda x: signal.raise_signal(signal.SIGINT))
    assert_recovers(d)


def test_limits():
    with pytest.raises(emc.Error, match="no option --time-out"):
        emc.restart(time_out=1)
    emc.restart(timeout=0.3, max_states=3)
    try:
        d = emc.point(1)
        with pytest.raises(emc.LimitError, match="--max-states"):
            emc.chain(range(4), emc.point)
        assert emc.mean(d, lambda x: time.sleep(0.4) or x) == 1
        with pytest.raises(emc.LimitError, match="time limit of 0.3 s"):
            emc.mean(d, lambda x: emc.evaluate(ENDLESS))
        assert_recovers(d)
    finally:
        emc.restart()


def test_an_engine_killed_at_rest_or_at_work():
    d = emc.point(1)
    os.kill(d._engine.process.pid, signal.SIGKILL)
    assert_ends(d._engine.process.pid)
    assert_recovers(d)
    d = emc.point(1)
    threading.Timer(0.1, os.kill, [d._engine.process.pid, signal.SIGKILL]).start()
    with pytest.raises(emc.Error, match="the engine ended"):
        emc.evaluate(ENDLESS)
    assert_recovers(d)


def test_handles_are_freed():
    d = emc.point(1)
    engine, ask = d._engine, {"show": {"handle": d._number}}
    assert "value" in engine.exchange(ask, dict)
    del d
    gc.collect()
    assert "no value has the handle" in engine.exchange(ask, dict)["error"]


def test_a_function_goes_in_one_message(monkeypatch):
    sent, exchange = [], _engine.Engine.exchange
    monkeypatch.setattr(_engine.Engine, "exchange", lambda *x: sent.append(x) or exchange(*x))
    emc.point(0)
    sent.clear()
    d = emc.dist(range(500), lambda x: x + 1)
    P = emc.chain(range(500), lambda x: {(x + 1) % 500: 1})
    for make in emc.mean, emc.map:
        make(d, lambda x: x % 3)
    emc.metropolis(d, lambda x: {499 - x: 1})
    emc.augment(P, lambda x: {0: 1})
    assert len(sent) == 2 * 6


def test_threads_have_their_own_engines_and_can_share_a_handle():
    shared, together = emc.uniform(range(4)), threading.Barrier(4)

    def work(k):
        own = emc.point(k)
        together.wait()
        for n in range(50):
            assert emc.mean(shared, lambda x: emc.sum([x, k, n])) == 1.5 + k + n
            assert emc.mean(own) == k
        return own

    with ThreadPoolExecutor(4) as pool:
        made = list(pool.map(work, range(4)))
    pids = {d._engine.process.pid for d in made}
    assert len(pids) == 4
    with pytest.raises(emc.Error, match="different threads"):
        emc.tv(*made[:2])
    del made
    gc.collect()
    assert not any(map(is_running, pids))


def test_a_forked_worker_has_its_own_engine():
    d = emc.point(1)
    workers = [multiprocessing.get_context("fork").Process(target=assert_recovers, args=[d])
               for _ in range(2)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
        assert worker.exitcode == 0 and emc.mean(d) == 1


@pytest.mark.parametrize("then", [f"emc.evaluate('{ENDLESS}')", "time.sleep(60)"])
def test_no_engine_outlives_its_client(then):
    with python("import exactmc as emc, time; d = emc.point(1); "
                f"print(d._engine.process.pid, flush=True); {then}") as client:
        pid = int(client.stdout.readline())
        time.sleep(0.1)
        assert is_running(pid)
        client.kill()
    assert_ends(pid)


def test_a_missing_engine_says_how_to_install_it():
    printed, _ = python("import exactmc; exactmc.choose(4, 2)", EXACTMC="", PATH="").communicate()
    assert "Error: the command exactmc was not found" in printed and "./bootstrap" in printed


def test_pytest_collects_claims(tmp_path):
    (tmp_path / "a.emc").write_text('x = 2\nclaim x == 2\nclaim "odd": x == 3\nclaim 1/0 == 1\n')
    (tmp_path / "definitions.emc").write_text("x = 1\n")
    (tmp_path / "broken.emc").write_text("claim (\n")
    done = subprocess.run([sys.executable, "-m", "pytest", "--continue-on-collection-errors"],
                          cwd=tmp_path, capture_output=True, text=True)
    for part in ("2 failed, 1 passed, 1 error", "a.emc::line 3: odd", "left:  2", "broken.emc:1:",
                 "a.emc:4:"):
        assert part in done.stdout
