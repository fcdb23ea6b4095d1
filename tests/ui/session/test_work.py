import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from optprec_ui.session.work import Job, Jobs, Progress, call


def counting(n, gate=None):
    for i in range(n):
        yield Progress(i / n, "Counting", i)
        if gate:
            assert gate.acquire(timeout=30)
    return n


def reach(job, n):
    while job.result != n:
        job.wait(0.01)


@pytest.mark.parametrize("stop_at", [0, 1, 2])
def test_a_stop_is_answered_during_a_step_and_the_work_goes_on_from_there(stop_at):
    gate = threading.Semaphore(stop_at)
    job = Job(call(counting, 3, gate))
    reach(job, stop_at)
    job.stop()
    assert not job.wait(30)
    gate.release(3 - stop_at)
    time.sleep(0.05)
    assert (job.state, job.result) == ("stopped", stop_at)
    job.resume()
    job.complete()
    assert (job.state, job.result) == ("finished", 3)


def test_any_number_of_runs_may_wait_for_one_job():
    steps = []

    def work():
        for i in range(200):
            steps.append(i)
            time.sleep(0.0005)
            yield Progress(0, "")
        return "done"

    def run(_):
        job = jobs.start(call(work))
        while job.wait(0.001):
            pass
        return job.result

    jobs = Jobs()
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(run, range(6))) == {"done"}
    assert steps == list(range(200))


def test_work_that_nobody_waits_for_leaves_no_thread_behind():
    before, job = set(threading.enumerate()), Job(call(counting, 10**12))
    assert job.wait(0.02)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
    assert job.running


def test_at_its_limit_a_job_stops_by_itself_and_may_go_on():
    job = Job(call(counting, 3), limit=-1)
    for so_far in range(3):
        job.complete()
        assert (job.state, job.timed_out, job.result) == ("stopped", True, so_far)
        job.resume()


def test_bad_input_is_a_problem_and_a_fault_is_raised():
    def failing(error):
        yield Progress(0, "")
        raise error

    bad, faulty = Job(call(failing, ValueError("Add points."))), Job(call(failing, KeyError("x")))
    bad.complete()
    faulty.complete()
    assert (str(bad.problem), bad.result) == ("Add points.", None)
    with pytest.raises(KeyError):
        _ = faulty.result


def test_the_latest_jobs_of_each_kind_are_kept():
    jobs = Jobs()
    one, two = (jobs.start(call(counting, n), keep=2) for n in (1, 2))
    assert jobs.start(call(counting, 1), keep=2) is one
    three = jobs.start(call(counting, 3), keep=2)
    assert [jobs.find(job.work) for job in (one, two, three)] == [one, None, three]
    jobs.forget(three)
    assert jobs.latest(counting) is one
