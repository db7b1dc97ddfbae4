"""The compiled steps beside slow twins that work on sets of cells."""

import numpy as np
from brute_force import legal_moves
from hypothesis import given, settings
from hypothesis import strategies as st

from gridproof.encodings.crosses.rules import play_in_order
from gridproof.pipeline.engines.crosses_search.board import ENTRIES, is_playable, undo
from gridproof.pipeline.engines.crosses_search.exchange import first_play, take_back
from gridproof.pipeline.engines.crosses_search.frame import Frame
from gridproof.pipeline.engines.crosses_search.plays import Plays, append_board

SEEDS = st.frozensets(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=4, max_size=10)


def played_out(seed, random_state):
    frame = Frame(seed, margin=16, size_limit=500)
    board = frame.new_board(random_state)
    assert first_play(board, frame.openings)
    return frame, board


def moves_on(frame, board):
    plays = Plays.empty(1, frame.size_limit)
    return frame.cells(plays.moves(append_board(plays, board)))


def playable_on(frame, board):
    return sorted(
        frame.cells(np.array([n for n, word in enumerate(board.words.tolist()) if is_playable(word)], int))
    )


@settings(max_examples=40)
@given(SEEDS, st.integers(0, 99))
def test_the_words_show_the_legal_moves_at_every_step_of_a_play(seed, random_state):
    frame, board = played_out(seed, random_state)
    moves = moves_on(frame, board)
    assert not legal_moves(seed | set(moves))
    for length in range(len(moves), -1, -3):
        undo(board, length)
        assert playable_on(frame, board) == legal_moves(seed | set(moves[:length]))


@settings(max_examples=40)
@given(SEEDS, st.integers(0, 99))
def test_taking_back_lifts_just_what_depends_on_the_cross(seed, random_state):
    frame, board = played_out(seed, random_state)
    moves, entries, words = moves_on(frame, board), board.state[ENTRIES], board.words.copy()
    for cell in moves[::3]:
        take_back(board, frame.index(cell))
        expected, _ = play_in_order(seed, set(moves) - {cell})
        assert sorted(moves_on(frame, board)) == sorted(expected)
        undo(board, entries)
        assert moves_on(frame, board) == moves
        assert (board.words == words).all()
