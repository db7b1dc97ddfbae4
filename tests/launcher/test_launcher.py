import asyncio
import json
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import aiohttp
import psutil
import pytest
from commands import descendants, is_gone, press_ctrl_c, started, wait_for
from launcher import tasks

from gridproof.pipeline.errors import InputError
from gridproof.pipeline.launcher.child import Child, ChildEndedError, ChildStoppedError, Pool
from gridproof.pipeline.launcher.family import Family


def test_a_child_stays_warm_and_what_it_prints_is_no_message():
    pool, messages, large = Pool(), [], "Ж\r\n\x1a" * 100_000
    pids = {pool.call(tasks.echo, message, on_message=messages.append) for message in (large, None)}
    assert (len(pids), messages) == (1, [large, None])
    with pytest.raises(InputError, match="no such board"):
        pool.call(tasks.refuse)
    with pytest.raises(ChildEndedError, match="status 7: out of luck"):
        pool.call(tasks.crash)


def test_a_stopped_pool_saves_and_begins_nothing_more(tmp_path):
    pool = Pool()
    pool.call(tasks.save_when_stopped, tmp_path / "work", on_message=lambda _: pool.stop())
    assert (tmp_path / "work").read_text() == "saved"
    with pytest.raises(ChildStoppedError):
        pool.call(tasks.refuse)


def test_pausing_and_killing_reach_the_programs_that_a_child_starts():
    def is_resting():
        before = program.cpu_times()
        time.sleep(0.2)
        return program.cpu_times() == before

    with closing(Child()) as child:
        child.begin(tasks.start_a_busy_program)
        program, family = psutil.Process(child.receive()), Family(child.pid)
        family.set_paused(True)
        family.set_paused(True)
        wait_for(is_resting)
        family.set_paused(False)
        wait_for(lambda: not is_resting())
        assert family.kill() > 0
    wait_for(lambda: is_gone(program))


@pytest.mark.slow
def test_the_editor_runs_two_searches_at_most_and_takes_them_with_it():
    endless = {
        "puzzle": "packing",
        "objective": "count",
        "board": "8x8",
        "pieces": ["L", "P"],
        "engine": "sat",
    }

    async def first_messages(address):
        async with aiohttp.ClientSession() as session:
            messages, sockets = [], []
            for _ in range(3):
                sockets.append(await session.ws_connect(f"{address}solve", origin=address.rstrip("/")))
                await sockets[-1].send_str(json.dumps({"instance": endless | {"time_limit": 600}}))
                messages.append(await sockets[-1].receive_json())
            processes = descendants(server)
            press_ctrl_c(server)
            server.wait()
            return messages, processes

    # After a browser test, Playwright's event loop holds the main thread.
    with ThreadPoolExecutor() as thread, started("edit", "--port", 0, "--no-browser") as server:
        talk = first_messages(server.stdout.readline().strip())
        messages, processes = thread.submit(asyncio.run, talk).result()
    assert ["error" in message for message in messages] == [False, False, True]
    assert "2 searches are running" in messages[2]["error"]
    wait_for(lambda: all(map(is_gone, processes)))
