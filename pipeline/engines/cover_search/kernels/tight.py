"""The tight walk: a depth-first search that branches on an item with the fewest places left.

An *item* is a kind of piece or a cell. Its *column* has a bit for each place that uses it, and a *frame* is
all the columns, after the numbers of the places that their bits stand for. When most places are dead, the
live ones are copied into a narrower frame, so near the leaves a column is one chunk of four words.
"""

from typing import Any, NamedTuple

from numpy import uint64

from gridproof.pipeline.engines.cover_search.kernels.chunks import (
    CHUNK,
    overlap,
    shared_bits,
    subtract,
    word_at,
)
from gridproof.pipeline.engines.cover_search.kernels.machine import (
    bit_count,
    lowest_bit,
    row_of,
    shifted_down,
)
from gridproof.pipeline.engines.cover_search.kernels.structs import Records, Row, Words, record
from gridproof.pipeline.engines.cover_search.tuning import FEW_PLACES
from gridproof.pipeline.jit.decorators import inline, kernel, step

ITEM_BITS, NO_ITEM = 16, 2**62
MIXER = 0x2545F4914F6CDD1D

# The columns of a level of the stack. Its open items follow, and then its live places.
FRAME = 0  # the first chunk of its frame
CHUNKS = 1  # in one column of that frame
ROOM = 2  # the open cells that the pieces which must still be placed will leave over
BRANCH = 3  # the first chunk of the column that it branches on
WORD = 4  # the word of that column that it has reached
UNTRIED = 5  # the bits of that word
PLACE = 6  # the place that is being tried
OPEN = 7

FACTS = record("items chunks room cut part parts")  # a position at depth `cut` belongs to one part
KIND = record("most optional size")  # its last `optional` copies need not be placed
TASK = record("base length positions effort cuts count classes found")


class Matrix(NamedTuple):
    facts: Records
    kinds: Records
    items: Words  # by place: its kind and then its cells, the last of them repeated to fill the row
    closes: Words  # by place: its items as bits. The last row has all the items that must be used.
    touches: Words  # by place: the cells beside it, as bits
    images: Words  # by place and symmetry


class Work(NamedTuple):
    """A task is all that comes from `path` on, in the order of the walk, and shares its first `base` places.

    The last number of a path need not be a place that can be tried there. A row of `found` is the size of a
    layout's class if it is the first of its class and else 0, then the number of its places, and those.
    """

    task: Records
    path: Words
    found: Words
    frames: Words  # the first is the whole matrix, with a further column for the places to begin with
    levels: Words
    left: Words  # by kind: its unused copies
    is_laid: Words  # by place: scratch


@kernel
def walk_tightly(matrix: Matrix, work: Work, budget: int) -> None:
    """Leaves what remains of the task in its place, or a path of length 0."""
    task, facts, levels, frames, left = work.task[0], matrix.facts[0], work.levels, work.frames, work.left
    live, depth, replayed = OPEN + matrix.closes.shape[1], 0, task.length
    _begin(matrix, work)
    while True:
        level = row_of(levels, depth)
        if not _find_untried(frames, level, live):
            if depth <= task.base:
                task.length = 0
                return
            depth, replayed = depth - 1, 0
            left[uint64(row_of(matrix.items, row_of(levels, depth)[PLACE])[0])] += 1
            continue
        place = row_of(frames, level[FRAME])[64 * level[WORD] + lowest_bit(level[UNTRIED])]
        level[UNTRIED] &= level[UNTRIED] - 1
        level[PLACE] = place
        if replayed:
            if place < work.path[depth]:
                continue
            if depth == replayed - 1:
                replayed = 0
        elif task.effort >= budget:
            task.length = _copy_path(levels, depth, work.path)
            return
        if depth == facts.cut and not _is_in_part(facts, task, levels, depth):
            continue
        task.positions += 1
        task.effort += level[CHUNKS]
        child = row_of(levels, depth + 1)
        if level[CHUNKS] == 1:
            tightest = _play(matrix, work, level, child, depth, 1)
        else:
            tightest = _play(matrix, work, level, child, depth, level[CHUNKS])
        if tightest == NO_ITEM:
            if (depth >= facts.cut or facts.part == 0) and _finish_layout(matrix, work, depth):
                budget = 0
        elif tightest >> ITEM_BITS:
            child[FRAME], child[CHUNKS] = level[FRAME], level[CHUNKS]
            if level[CHUNKS] > 1 and tightest >> ITEM_BITS > FEW_PLACES:
                task.effort += _narrow(matrix, frames, child, live)
            _branch(frames, child, live, tightest & 2**ITEM_BITS - 1)
            left[uint64(row_of(matrix.items, place)[0])] -= 1
            depth += 1


@inline
def _begin(matrix: Matrix, work: Work) -> None:
    facts, level, open_words = matrix.facts[0], row_of(work.levels, 0), matrix.closes.shape[1]
    level[FRAME], level[CHUNKS], level[ROOM] = 0, facts.chunks, facts.room
    for word in range(open_words):
        level[OPEN + word] = row_of(matrix.closes, len(matrix.items))[word]
    _make_live(level, OPEN + open_words, len(matrix.items))
    for kind in range(len(matrix.kinds)):
        work.left[kind] = matrix.kinds[kind].most
    _branch(work.frames, level, OPEN + open_words, facts.items)


@inline
def _make_live(level: Row, live: int, places: int) -> None:
    for word in range(CHUNK * level[CHUNKS]):
        level[live + word] = -1 if word < places >> 6 else 0
    if places & 63:
        level[live + (places >> 6)] = (1 << (places & 63)) - 1


@inline
def _column(level: Row, chunks: int, item: int) -> int:
    return int(level[FRAME] + (64 + item) * chunks)


@inline
def _branch(frames: Words, level: Row, live: int, item: int) -> None:
    level[BRANCH], level[WORD] = _column(level, level[CHUNKS], item), 0
    level[UNTRIED] = level[live] & row_of(frames, level[BRANCH])[0]


@inline
def _find_untried(frames: Words, level: Row, live: int) -> bool:
    while not level[UNTRIED]:
        level[WORD] += 1
        if level[WORD] == CHUNK * level[CHUNKS]:
            return False
        level[UNTRIED] = level[live + level[WORD]] & row_of(frames, level[BRANCH])[level[WORD]]
    return True


@inline
def _play(matrix: Matrix, work: Work, level: Row, child: Row, depth: int, chunks: int) -> int:
    """Fill in the child. Returns the fewest places of an open item above that item's number, or `NO_ITEM`."""
    items, closes = row_of(matrix.items, level[PLACE]), row_of(matrix.closes, level[PLACE])
    kind, left = matrix.kinds[uint64(items[0])], work.left[uint64(items[0])]
    child[ROOM] = level[ROOM] - (kind.size if left <= kind.optional else 0)
    if child[ROOM] < 0:
        return 0
    open_words = matrix.closes.shape[1]
    live = OPEN + open_words
    alive, columns = word_at(child, live), row_of(work.frames, _column(level, chunks, 0))
    source, words = word_at(level, live), CHUNK * chunks
    for number in range(int(left > 1), matrix.items.shape[1]):
        column = word_at(columns, words * items[number])
        for chunk in range(chunks):
            at = CHUNK * chunk
            subtract(word_at(alive, at), word_at(source, at), word_at(column, at))
        source = alive
    if depth == 0:  # a layout is met from the first of its places
        for word in range(level[PLACE] >> 6):
            child[live + word] = 0
        child[live + (level[PLACE] >> 6)] &= -1 << (level[PLACE] & 63)

    touches = row_of(matrix.touches, level[PLACE])
    for word in range(open_words):
        child[OPEN + word] = level[OPEN + word] & ~closes[word]
        bits = child[OPEN + word] & touches[word]
        while bits:
            if not _has_place(alive, word_at(columns, words * (64 * word + lowest_bit(bits))), words):
                return 0
            bits &= bits - 1
    tightest = NO_ITEM
    for word in range(open_words):
        bits = child[OPEN + word]
        while bits:
            item = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            places = _count_places(alive, word_at(columns, words * item), chunks)
            if places <= FEW_PLACES:
                return int(places << ITEM_BITS | item)
            tightest = min(tightest, places << ITEM_BITS | item)
    return tightest


@inline
def _has_place(alive: Row, column: Row, words: int) -> bool:
    at = 0
    while at < words and not overlap(word_at(alive, at), word_at(column, at)):
        at += CHUNK
    return at < words


@inline
def _count_places(alive: Row, column: Row, chunks: int) -> int:
    places = 0
    for chunk in range(chunks):
        places += shared_bits(word_at(alive, CHUNK * chunk), word_at(column, CHUNK * chunk))
    return places


@step
def _narrow(matrix: Matrix, frames: Words, level: Row, live: int) -> int:
    """Give the level a frame of its own, if that is at most half as wide. Returns the effort."""
    words, places = CHUNK * level[CHUNKS], 0
    for word in range(words):
        places += bit_count(level[live + word])
    chunks, items = (places - 1) // (64 * CHUNK) + 1, matrix.facts[0].items
    if 2 * chunks > level[CHUNKS]:
        return 0
    old_numbers, frame = row_of(frames, level[FRAME]), _column(level, level[CHUNKS], items + 1)
    numbers, columns, new = row_of(frames, frame), row_of(frames, frame + 64 * chunks), 0
    for word in range(CHUNK * chunks * items):
        columns[word] = 0
    for word in range(words):
        bits = level[live + word]
        while bits:
            numbers[new] = old_numbers[64 * word + lowest_bit(bits)]
            bits &= bits - 1
            own, at, bit = row_of(matrix.items, numbers[new]), new >> 6, 1 << (new & 63)
            for number in range(matrix.items.shape[1]):
                columns[own[number] * CHUNK * chunks + at] |= bit
            new += 1
    level[FRAME], level[CHUNKS] = frame, chunks
    _make_live(level, live, places)
    return places >> 4


@inline
def _copy_path(levels: Words, depth: int, path: Words) -> int:
    for number in range(depth + 1):
        path[number] = row_of(levels, number)[PLACE]
    return depth + 1


@inline
def _is_in_part(facts: Any, task: Any, levels: Words, depth: int) -> bool:
    mixed = 0
    for number in range(depth + 1):
        mixed = (mixed + row_of(levels, number)[PLACE] + 1) * MIXER
    task.cuts += 1
    return bool(shifted_down(mixed, 32) % facts.parts == facts.part)


@step
def _finish_layout(matrix: Matrix, work: Work, depth: int) -> bool:
    """Count the layout's class if this is its first member. True if `found` is now full."""
    task, places = work.task[0], row_of(work.found, work.task[0].found)
    places[1] = _copy_path(work.levels, depth, work.path)
    for number in range(depth + 1):
        places[2 + number] = work.path[number]
        work.is_laid[work.path[number]] = 1
    places[0] = _class_size(matrix.images, work.path, depth + 1, work.is_laid)
    for number in range(depth + 1):
        work.is_laid[work.path[number]] = 0
    task.count += places[0]
    task.classes += places[0] > 0
    task.effort += matrix.images.shape[1] >> 2
    if task.found == len(work.found) - 1:
        return False
    task.found += 1
    return bool(task.found == len(work.found) - 1)


@inline
def _class_size(images: Words, path: Words, length: int, is_laid: Words) -> int:
    """0 if some image of the layout comes before it, when both are written as sorted lists of places."""
    fixing = 0
    for symmetry in range(images.shape[1]):
        first_new = len(images)
        for number in range(length):
            image = row_of(images, path[number])[symmetry]
            first_new = first_new if is_laid[uint64(image)] else min(first_new, image)
        if first_new == len(images):
            fixing += 1
            continue
        lost = 0  # the layout's places before `first_new` that the image lacks
        for number in range(length):
            lost += int(path[number] < first_new) - int(row_of(images, path[number])[symmetry] < first_new)
        if not lost:
            return 0
    return int(images.shape[1] // fixing)
