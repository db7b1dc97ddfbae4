"""One job for one WebSocket. Its process lives no longer than the socket does."""

import asyncio
from contextlib import closing, suppress

from aiohttp import WSMsgType, web

from gridproof.pipeline.errors import GridproofError
from gridproof.pipeline.launcher.child import Child, ChildStoppedError
from gridproof.pipeline.launcher.link import Outcome
from gridproof.pipeline.workbench.solver import work

SECONDS_TO_STOP = 5  # a solver that takes longer is killed, and the page keeps the last result that it got
MOST_SEARCHES = 2  # each may use every core, and all of its memory limit
TOO_MANY = f"{MOST_SEARCHES} searches are running already, in other tabs. Stop one of them first."

_vacancies = asyncio.Semaphore(MOST_SEARCHES)


async def solve_for(socket: web.WebSocketResponse) -> None:
    """The page's first message is its request. Any further message, or the socket's end, means Stop."""
    request = await socket.receive()
    if request.type != WSMsgType.TEXT:
        return None
    try:
        await asyncio.wait_for(_vacancies.acquire(), SECONDS_TO_STOP)  # one of them may be stopping
    except TimeoutError:
        return await _tell(socket, {"error": TOO_MANY})
    try:
        with closing(Child()) as solver:
            await _run(solver, request.data, socket)
    finally:
        _vacancies.release()


async def _run(solver: Child, request: str, socket: web.WebSocketResponse) -> None:
    stopping = asyncio.create_task(_stop_on_request(socket, solver))
    try:
        await asyncio.to_thread(solver.begin, work, request)
        while not isinstance(message := await asyncio.to_thread(solver.receive), Outcome):
            await _tell(socket, message)
    except ChildStoppedError:
        pass
    except GridproofError as error:
        await _tell(socket, {"error": str(error)})
    finally:
        stopping.cancel()


async def _tell(socket: web.WebSocketResponse, message: object) -> None:
    with suppress(ConnectionError):
        await socket.send_json(message)


async def _stop_on_request(socket: web.WebSocketResponse, solver: Child) -> None:
    await socket.receive()
    solver.hang_up()
    await asyncio.sleep(SECONDS_TO_STOP)
    solver.close()
