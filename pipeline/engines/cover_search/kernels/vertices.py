"""Where pieces of one set may not touch, each grid vertex serves one of them at most.

A vertex has the number of the cell whose top left corner it is. Each set has a note of the vertices that the
pieces which it must still place will take.
"""

from typing import Any

from numpy import uint64

from gridproof.pipeline.engines.cover_search.kernels.machine import bit_count, row_of
from gridproof.pipeline.engines.cover_search.kernels.structs import CELL, KEY, ROOM, NoteRules, Records, Row
from gridproof.pipeline.engines.cover_search.kernels.words import bits_before, note_of, set_note
from gridproof.pipeline.jit.decorators import inline


@inline
def has_enough_vertices(
    facts: Any, cells: Records, move: Any, notes: NoteRules, parent: Row, child: Row
) -> bool:
    is_needed = child[ROOM] == parent[ROOM]
    if is_needed:
        note = facts.vertex_notes + move.set_index
        set_note(child, note, note_of(child, note) - move.vertices)
    on_board, row = row_of(notes.vertices, child[CELL]), facts.planes * facts.stride
    for set_index in range(facts.planes - 1):
        plane = row_of(notes.planes, set_index)
        spare = cells[uint64(child[CELL])].vertices_ahead - note_of(child, facts.vertex_notes + set_index)
        for word in range(facts.window):
            lost = child[KEY + word] & bits_before(child, word, facts.planes)
            lost &= bits_before(child, word, row) & bits_before(child, word, row + facts.planes)
            spare -= bit_count(lost & on_board[word] & plane[word])
        if spare < 0:
            return False
    return True
