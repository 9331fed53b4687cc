import asyncio
import os
import sys
import time

import pytest

from bot import jobs
from bot.jobs import AT_ONCE, LONG, JobFailed, job_slot, run_job
from rules.core import Refusal, _
from tests.bot import sample_jobs


class NotFound(Refusal):
    def __init__(self, name, near):
        super().__init__(_("No {name}.", name=name))
        self.near = near


def refuse():
    raise NotFound("Mira", near=["Myra"])


async def test_a_job_has_neither_the_token_nor_the_bots_libraries(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hunter2")
    environment, modules = await run_job(sample_jobs.surroundings)
    assert "hunter2" not in str(environment)
    assert not modules & {"discord", "pydantic", "asyncio"}


async def test_large_arguments_and_results_cross_whole():
    assert await run_job(bytes.upper, b"a" * 5_000_000) == b"A" * 5_000_000


async def test_a_refusal_crosses_back_as_it_was_raised():
    with pytest.raises(NotFound) as refusal:
        await run_job(refuse)
    assert refusal.value.near == ["Myra"]
    assert refusal.value.phrases[0].template == "No {name}."


async def test_progress_comes_in_order_before_the_result():
    seen = asyncio.Queue()
    assert await run_job(sample_jobs.count, 3, progress=seen.put) == "counted"
    assert [seen.get_nowait() for _each in range(seen.qsize())] == [0, 1, 2]


async def test_a_crash_is_logged_without_the_words_in_it(caplog):
    with pytest.raises(JobFailed):
        await run_job(sample_jobs.crash, "the butler did it")
    assert "ValueError" in caplog.text
    assert "butler" not in caplog.text


async def test_a_job_is_stopped_when_its_time_is_up(monkeypatch):
    with pytest.raises(JobFailed):
        await run_job(sample_jobs.spin, seconds=1)
    monkeypatch.setattr(jobs, "PATIENCE", 0.1)
    with pytest.raises(JobFailed):
        await run_job(time.sleep, 600, seconds=1)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
async def test_a_job_is_stopped_when_its_memory_is_used():
    assert await run_job(sample_jobs.allocate, 2**27) == 2**27
    with pytest.raises(JobFailed):
        await run_job(sample_jobs.allocate, 2**27, memory=2**26)


@pytest.mark.skipif(sys.platform == "win32", reason="signal 0 is not a question there")
async def test_cancelling_a_job_ends_its_process(tmp_path):
    started = asyncio.Queue()
    job = asyncio.create_task(run_job(sample_jobs.wait_for, tmp_path / "x", progress=started.put))
    process = await started.get()
    job.cancel()
    await asyncio.wait([job])
    with pytest.raises(ProcessLookupError):
        os.kill(process, 0)


@pytest.mark.parametrize("flood", [{"seconds": LONG}, {"owner": "Mira"}])
async def test_neither_long_jobs_nor_one_persons_flood_hold_up_a_short_job(tmp_path, flood):
    done = tmp_path / "done"
    stuck = asyncio.gather(*(run_job(sample_jobs.wait_for, done, **flood) for _each in range(3)))
    await asyncio.sleep(0)
    assert await run_job(abs, -1, owner="Theo") == 1
    assert not stuck.done()
    done.touch()
    await stuck


async def test_only_a_few_inputs_are_loaded_at_once_however_many_ask():
    loaded, most = set(), []

    async def ask(number):
        async with job_slot(owner=number):
            loaded.add(number)
            most.append(len(loaded))
            result = await run_job(abs, -number)
            loaded.remove(number)
            return result

    assert await asyncio.gather(*map(ask, range(6))) == list(range(6))
    assert max(most) == AT_ONCE
