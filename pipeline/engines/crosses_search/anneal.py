"""Simulated annealing over complete positions, for seeds too large to enumerate.

A step is one random exchange. It costs the same on any seed, and gains in far-apart places add up.
"""

import math
from collections.abc import Iterator, Sequence
from random import Random

from gridproof.encodings.crosses.census import TURNS_BY_SYMMETRY
from gridproof.encodings.grid import ROTATIONS, Turn
from gridproof.encodings.puzzle import MAXIMISE
from gridproof.pipeline.engines.crosses_search import tuning
from gridproof.pipeline.engines.crosses_search.board import (
    ADDED,
    ENTRIES,
    POSITIONS,
    Board,
    Cells,
    change,
    fours,
    is_supported,
    random_below,
    undo,
)
from gridproof.pipeline.engines.crosses_search.context import Context
from gridproof.pipeline.engines.crosses_search.exchange import (
    BLOCKERS,
    blocker,
    first_play,
    is_added,
    may_make_way,
    play_out,
    play_with_mates,
    take_back,
)
from gridproof.pipeline.engines.crosses_search.frame import JOURNAL_SLACK, Frame, symmetries_of
from gridproof.pipeline.engines.crosses_search.plays import Plays, append_board, moves_of
from gridproof.pipeline.jit.decorators import inline, kernel

RANDOM_RANGE = 2**30


def anneal(frame: Frame, context: Context) -> Iterator[Plays]:
    """The best play of each chain in each step. It ends only if no chain has anything to exchange."""
    run = context.run
    choices = _mate_choices(frame, context.puzzle.symmetry)
    random = Random(f"{run.settings.random_seed} {run.part.number}")
    chains = [
        Chain(frame, run.puzzle.criterion.sense, random.getrandbits(63), choices[number % len(choices)])
        for number in range(max(context.lanes, len(choices)))
    ]
    are_whole = context.pool.map(lambda chain: first_play(chain.board, frame.openings), chains)
    context.account(frame, [chain.board for chain in chains])
    whole = [chain for chain, is_whole in zip(chains, are_whole, strict=True) if is_whole]
    # A play that was cut off still shows how many crosses can be reached.
    is_any_play_an_answer = run.puzzle.criterion.sense == MAXIMISE and context.puzzle.symmetry == "none"
    if shown := chains if is_any_play_an_answer else whole:
        yield Plays.joined([chain.snapshot() for chain in shown])

    while whole and len(frame.openings):
        allowance = max(1, context.allowance(tuning.ANNEALING_STEP) * context.lanes // len(chains))
        finds = context.pool.map(lambda chain: chain.advance(allowance), whole)  # noqa: B023
        context.account(frame, [chain.board for chain in whole])
        yield Plays.joined(finds)


def _mate_choices(frame: Frame, symmetry: str) -> list[Sequence[Turn]]:
    """The ways in which play can keep the wanted symmetry from the seed on; if none, play is free."""
    if symmetry == "none":
        return [()]
    turns = [turn for turn in symmetries_of(frame.seed) if turn in TURNS_BY_SYMMETRY[symmetry]]
    return [ROTATIONS[1:] if symmetry == "quarter" else (turn,) for turn in turns] or [()]


class Chain:
    def __init__(self, frame: Frame, sense: int, random_state: int, mates: Sequence[Turn]) -> None:
        self.frame, self.sense, self.age = frame, sense, 0
        self.board = frame.new_board(random_state, mates)
        self.spare = Plays.empty(1, frame.size_limit)

    def snapshot(self) -> Plays:
        plays = Plays.empty(1, self.frame.size_limit)
        append_board(plays, self.board)
        return plays

    def advance(self, allowance: int) -> Plays:
        best = Plays.empty(1, self.frame.size_limit)
        _cool(self.board, self.frame.seed_cells, self.sense, self.age, allowance, best, self.spare)
        self.age += int(self.board.state[POSITIONS])
        return best


@kernel
def _cool(board: Board, seed: Cells, sense: int, age: int, allowance: int, best: Plays, spare: Plays) -> None:
    """Leaves in `best` the best position met that keeps the mates."""
    score = sense * board.state[ADDED] - tuning.PENALTY * _flaws(board)
    best_score = 0
    while board.state[POSITIONS] < allowance:
        if board.state[ENTRIES] > 2 * board.state[ADDED] + JOURNAL_SLACK:
            _shorten_journal(board, spare)
        start = board.state[ENTRIES]
        if not _exchange_at_random(board, seed):
            undo(board, start)
            continue
        flaws = _flaws(board)
        new_score = sense * board.state[ADDED] - tuning.PENALTY * flaws
        if flaws == 0 and (best.filled[0] == 0 or new_score > best_score):
            best.filled[0], best_score = 0, new_score
            append_board(best, board)
        rounds = math.log2(1 + (age + board.state[POSITIONS]) / (tuning.FIRST_ROUND_PER_CROSS * len(seed)))
        temperature = (1 + len(board.mates)) * tuning.HOT * (tuning.COLD / tuning.HOT) ** (rounds % 1)
        if random_below(board, RANDOM_RANGE) < RANDOM_RANGE * math.exp((new_score - score) / temperature):
            score = new_score
        else:
            undo(board, start)


@inline
def _exchange_at_random(board: Board, seed: Cells) -> bool:
    start = board.state[ENTRIES]
    board.state[POSITIONS] += 1
    pick = random_below(board, len(seed) + start)
    near = seed[pick] if pick < len(seed) else board.journal[pick - len(seed)]
    cell = near + board.steps[random_below(board, 4)] * (2 * random_below(board, 2) - 1)
    while is_supported(board.words[cell]):
        if not fours(board.words[cell]):
            return play_with_mates(board, cell) and play_out(board, start, 0)
        cross = blocker(board, cell, random_below(board, BLOCKERS))
        if not may_make_way(board, cell, cross):
            return False
        take_back(board, cross)
        for mate in range(len(board.mates)):
            if is_added(board, board.mates[mate, cross]):
                take_back(board, board.mates[mate, cross])
    return False


@inline
def _flaws(board: Board) -> int:
    """How many added crosses lack their first mate. With none, they have all their mates."""
    flaws = 0
    if len(board.mates):
        for entry, cell in enumerate(board.journal[: board.state[ENTRIES]]):
            flaws += board.rank[cell] == entry + 1 and not is_added(board, board.mates[0, cell])
    return flaws


@inline
def _shorten_journal(board: Board, spare: Plays) -> None:
    spare.filled[0] = 0
    append_board(spare, board)
    undo(board, 0)
    for cell in moves_of(spare, 0):
        change(board, cell)
