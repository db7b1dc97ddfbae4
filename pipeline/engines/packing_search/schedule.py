"""Share the search's work among the beam, the exhaustive walk, the polish and the estimator."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from threading import Event

from gridproof.encodings.grid import cells_of
from gridproof.encodings.packing import Packing, PieceSet
from gridproof.encodings.puzzle import NO_VALUE
from gridproof.pipeline.engines.contract import Run
from gridproof.pipeline.engines.packing_search import tuning
from gridproof.pipeline.engines.packing_search.beam import Beam, Layers
from gridproof.pipeline.engines.packing_search.counter import PositionCounter
from gridproof.pipeline.engines.packing_search.estimate import sample
from gridproof.pipeline.engines.packing_search.exhaustive import Exhaustive
from gridproof.pipeline.engines.packing_search.kernels.sieve_structs import TABLES
from gridproof.pipeline.engines.packing_search.kernels.structs import allocate
from gridproof.pipeline.engines.packing_search.polish import polish
from gridproof.pipeline.engines.packing_search.problem import Problem
from gridproof.pipeline.engines.packing_search.sieve import Sieve
from gridproof.pipeline.engines.packing_search.strategies import is_roomy
from gridproof.pipeline.engines.packing_search.walk_size import WalkSize
from gridproof.pipeline.engines.packing_search.walker import Walker
from gridproof.pipeline.engines.packing_search.walks import may_sift, walks_for
from gridproof.pipeline.engines.packing_search.weights import Weights, shipped_network
from gridproof.pipeline.engines.packing_search.widening import Widening
from gridproof.pipeline.engines.threads import ThreadPool
from gridproof.pipeline.settings import Settings

COPIES_OF_A_LAYER = 7  # in memory at once: the parents, the candidates, and their sorted selection


@dataclass
class Worker:
    steps: Iterator[None]
    weight: Callable[[], float]
    charge: float = 0.0


def search(run: Run, puzzle: Packing) -> Iterator[None]:
    pool, counter = (
        ThreadPool(run.threads),
        PositionCounter(run.settings.max_positions, run.scoreboard.add_positions),
    )
    try:
        workers = _workers(run, puzzle, pool, counter)
        leader = workers[0]
        while counter.remaining > 0 and not run.scoreboard.snapshot().done:
            ready = [worker for worker in workers if worker.weight() > 0]
            if not ready:
                return
            worker, before = min(ready, key=lambda worker: worker.charge), counter.positions
            if next(worker.steps, StopIteration) is StopIteration:
                if worker is leader:
                    return
                workers.remove(worker)
            worker.charge += max(counter.positions - before, tuning.LEAST_STEP) / (worker.weight() or 1)
            yield
    finally:
        pool.close()


def load_kernels(puzzle: Packing, settings: Settings) -> None:
    """The kernels depend only on the size of the board, so one small piece saves making large tables."""
    problem = Problem(
        Packing("any", puzzle.size, puzzle.board, (PieceSet({"A": cells_of("X")}),) * 2), "rows"
    )
    Walker(problem, problem.start[:0]).advance(0, 0)
    if may_sift(puzzle, settings):
        Sieve(problem, allocate(TABLES), problem.start[:0]).advance(0, 0)
    is_split_count = settings.parts > 1 and puzzle.criterion.counts
    if settings.search_mode not in ("estimate", "exhaustive") and not is_split_count:
        with closing(ThreadPool(1)) as pool:
            beam, weights = Beam(problem, pool, PositionCounter(), 0), Weights(problem, None)
            beam.load_kernel(weights)
            if puzzle.criterion.counts and not is_roomy(puzzle):
                beam.image_weights(weights, problem.start[:0], {})


def _workers(run: Run, puzzle: Packing, pool: ThreadPool, counter: PositionCounter) -> list[Worker]:
    """The search ends with the first of them: the exhaustive walk, or where there is none, the beam."""
    mode = run.settings.search_mode
    if mode == "estimate":
        return [Worker(WalkSize(walks_for(run, puzzle, pool, counter)[0]).steps(), lambda: 1)]
    only_walks = mode == "exhaustive" or (run.part.total > 1 and puzzle.criterion.counts)
    # The walk waits for one pass, which on a roomy board is the quickest way to a first layout.
    may_walk = Event()
    if _is_estimated(run) and not run.settings.beam_width:
        may_walk.set()
    walks = [] if mode == "heuristic" else walks_for(run, puzzle, pool, counter)
    if only_walks:
        return [Worker(walk.steps(), partial(getattr, walk, "pace")) for walk in walks]
    workers = [Worker(walk.steps(), partial(_walk_weight, run, walk, may_walk)) for walk in walks]
    workers.append(Worker(_beam_steps(run, puzzle, pool, counter, may_walk.set), lambda: tuning.BEAM_SHARE))
    if puzzle.criterion.sense != NO_VALUE:
        weight = tuning.ROOMY_POLISH_SHARE if is_roomy(puzzle) else tuning.TIGHT_POLISH_SHARE
        workers.append(
            Worker(polish(run, puzzle, counter), lambda: weight * bool(run.scoreboard.snapshot().answers))
        )
    return workers


def _walk_weight(run: Run, walk: Exhaustive, may_walk: Event) -> float:
    if not may_walk.is_set():
        return 0
    in_time = run.settings.time_limit * run.threads * tuning.POSITIONS_PER_SECOND * walk.pace
    is_hopeful = (
        walk.projected_positions < (run.settings.max_positions or in_time) / walk.problem.position_cost
    )
    return walk.pace * (tuning.HOPEFUL_WALK_SHARE if is_hopeful else tuning.HOPELESS_WALK_SHARE)


def _beam_steps(
    run: Run, puzzle: Packing, pool: ThreadPool, counter: PositionCounter, on_pass: Callable[[], None]
) -> Iterator[None]:
    problem = Problem(puzzle, "halves" if run.settings.scan_order == "auto" else run.settings.scan_order)
    if not len(problem.start) or problem.start["depth"][0] == problem.rules["pieces"]:
        on_pass()
        return
    network = shipped_network(problem)
    beam, weights = Beam(problem, pool, counter, run.settings.random_seed), Weights(problem, network)
    beam.on_layer = lambda layers: run.scoreboard.note("layers_so_far", list(layers))
    beam.on_pass = lambda layers: _report_pass(run, layers, on_pass)
    widest = _widest_beam(run, problem)
    if _is_estimated(run):
        yield from sample(run, beam, weights, widest)
    else:
        yield from Widening(run, beam, network, widest).steps()


def _report_pass(run: Run, layers: Layers, then: Callable[[], None]) -> None:
    run.scoreboard.note("layers", layers)
    then()


def _is_estimated(run: Run) -> bool:
    return run.puzzle.criterion.counts and not run.settings.stop_after


def _widest_beam(run: Run, problem: Problem) -> int:
    limit, asked = run.settings.memory_limit_mb, run.settings.beam_width
    fitting = max(1, run.search_memory // (COPIES_OF_A_LAYER * problem.layouts.position.itemsize))
    if asked and asked > fitting:
        run.scoreboard.note("limits", [f"The beam is {fitting} wide, not {asked}, to fit in {limit} MB."])
    return min(fitting, asked or fitting)
