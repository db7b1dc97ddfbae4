"""Visits every position of a game of crosses once, the way Redelmeijer counted polyominoes.

A cell joins a list when it first becomes playable. Each move comes from further down the list than the last.
A cell that was passed over is therefore never played, and so no position is reached in two ways.
Nor is one missed: a later cross never takes a cell's support away, and never mends a row of four.
"""

from typing import Any, NamedTuple

import numpy as np

from gridproof.pipeline.jit.decorators import kernel

Array = np.ndarray[Any, Any]
EMPTY, LISTED, CROSS, EDGE = 0, 1, 2, 3
FINISHED, FOUND, PAUSED, AT_THE_EDGE = 0, 1, 2, 3
SPLIT_DEPTH = 8  # the positions with this many moves are dealt out to the parts in turn


class Game(NamedTuple):
    grid: Array  # row after row, inside a frame of EDGE cells that is two thick
    steps: Array  # from a cell to the next one, along each of the four lines
    listed: Array
    played: Array  # by move: its index in `listed`, and how long that list was before it
    part: int
    parts: int
    dull_from: int  # a complete position with this many moves, up to `dull_to`, agrees with the claim
    dull_to: int


class Place(NamedTuple):
    """Where the walk stands."""

    moves: int
    next_index: int
    length: int
    dealt: int


@kernel
def walk(game: Game, place: Place, most_positions: int) -> tuple[int, Place, int]:
    """Gives why it stopped, its new place, and the positions met. FOUND: a complete one, not dull."""
    moves, index, length, dealt = place
    outcome, positions = PAUSED, 0
    while outcome == PAUSED and positions < most_positions:
        if index == length and moves == 0:
            outcome = FINISHED
        elif index == length:
            moves -= 1
            index, shorter = game.played[moves, 0], game.played[moves, 1]
            for cell in game.listed[shorter:length]:
                game.grid[cell] = EMPTY
            game.grid[game.listed[index]] = LISTED
            index, length = index + 1, shorter
        elif not is_playable(game, game.listed[index]):
            index += 1
        else:
            dealt += moves + 1 == SPLIT_DEPTH
            if moves + 1 == SPLIT_DEPTH and dealt % game.parts != game.part:
                index += 1
                continue
            game.played[moves, 0], game.played[moves, 1] = index, length
            length = play(game, game.listed[index], length)
            moves, index = moves + 1, index + 1
            if length < 0:
                outcome = AT_THE_EDGE
            elif moves >= SPLIT_DEPTH or game.part == 0:
                positions += 1
                if not game.dull_from <= moves <= game.dull_to and is_complete(game, length):
                    outcome = FOUND
    return outcome, Place(moves, index, length, dealt), positions


@kernel
def play(game: Game, cell: int, length: int) -> int:
    """Adds a cross and lists the cells that become playable. Gives the list's length, or -1 at the edge."""
    game.grid[cell] = CROSS
    for step in game.steps:
        for near in (cell - 2 * step, cell - step, cell + step, cell + 2 * step):
            if game.grid[near] == EDGE:
                return -1
            if game.grid[near] == EMPTY and is_playable(game, near):
                game.grid[near] = LISTED
                game.listed[length] = near
                length += 1
    return length


@kernel
def is_complete(game: Game, length: int) -> bool:
    index = length - 1
    while index >= 0 and not is_playable(game, game.listed[index]):
        index -= 1
    return index < 0


@kernel
def is_playable(game: Game, cell: int) -> bool:
    if game.grid[cell] == CROSS:
        return False
    longest = 0
    for step in game.steps:
        before, after = 0, 0
        while game.grid[cell - (before + 1) * step] == CROSS:
            before += 1
        while game.grid[cell + (after + 1) * step] == CROSS:
            after += 1
        longest = max(longest, before + 1 + after)
    return longest == 3
