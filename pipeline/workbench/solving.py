"""One solve for one WebSocket. The solver lives no longer than the socket does."""

import asyncio
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress

from aiohttp import WSMsgType, web

from gridproof.pipeline.formats import limits

SOLVER = f"{__package__}.solver"
SECONDS_TO_STOP = 5  # a solver that takes longer is killed, and the page keeps the last result that it got


async def solve_for(socket: web.WebSocketResponse) -> None:
    """The page's first message is its request. Any further message, or the socket's end, means Stop."""
    request = await socket.receive()
    if request.type != WSMsgType.TEXT:
        return
    solver = await _start_solver(request.data)
    stopping = asyncio.create_task(_stop_on_request(socket, solver))
    try:
        await _relay(solver, socket)
    finally:
        stopping.cancel()
        _kill(solver)
        await solver.wait()


async def _start_solver(request: str) -> Process:
    solver = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-m", SOLVER),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=PIPE,
        stdout=PIPE,
        stderr=PIPE,
        limit=limits.ANSWER_BYTES,
        start_new_session=True,
    )
    assert solver.stdin
    solver.stdin.write(request.replace("\n", " ").encode() + b"\n")
    return solver


async def _relay(solver: Process, socket: web.WebSocketResponse) -> None:
    assert solver.stdout and solver.stderr
    complaints = asyncio.create_task(solver.stderr.read())
    async for line in solver.stdout:
        if line.endswith(b"\n"):  # a solver that is killed may leave half a line
            with suppress(ConnectionError):
                await socket.send_str(line.decode())
    if await solver.wait():
        last_words = (await complaints).decode(errors="replace").strip().splitlines()[-1:]
        cause = ": ".join([f"the solver's process ended with status {solver.returncode}", *last_words])
        with suppress(ConnectionError):
            await socket.send_json({"error": cause})


async def _stop_on_request(socket: web.WebSocketResponse, solver: Process) -> None:
    await socket.receive()
    assert solver.stdin
    solver.stdin.close()
    await asyncio.sleep(SECONDS_TO_STOP)
    _kill(solver)


def _kill(solver: Process) -> None:
    """Engines in process groups of their own are then ended by the run's janitor (loop/scratch.py)."""
    if solver.returncode is None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(solver.pid, signal.SIGKILL)
