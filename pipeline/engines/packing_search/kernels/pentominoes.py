"""`places.fit_piece` as straight-line code for each pentomino.

With the cells known at compile time there are no look-ups, and a piece's anchors stay in registers.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types

from gridproof.encodings.lattice import SQUARE
from gridproof.encodings.packing.pieces import PENTOMINOES
from gridproof.pipeline.engines.packing_search.kernels.vectors import I32, I64, call_llvm, instruction

# Each pentomino's shapes, in the order of `Bitboards.shapes`.
UNROLLED = [sorted(SQUARE.orientations(piece), key=sorted) for piece in PENTOMINOES.values()]
OFFSETS = sorted({(y, x) for shapes in UNROLLED for shape in shapes for x, y in shape})
NOT_UNROLLED = -1
WIDEST_BITS = 256  # a larger board needs several registers, so unrolling would only slow the compiler


@instruction(lambda *arguments: types.int64)
def fit_pentomino(builder: Any, result: Any, kind: Any, *arguments: Any) -> Any:
    """Takes an index of `UNROLLED`, then the arguments of `_fit`."""
    row = arguments[0].type.pointee
    if row.count * row.element.width > WIDEST_BITS:
        return I64(0)
    end = builder.append_basic_block()
    switch, outcomes = builder.switch(kind, end), [(I64(0), builder.block)]
    for number, shapes in enumerate(UNROLLED):
        builder.position_at_end(builder.append_basic_block())
        switch.add_case(I64(number), builder.block)
        cells = [sorted(OFFSETS.index((y, x)) for x, y in shape) for shape in shapes]
        outcomes.append((_fit(builder, cells, *arguments), builder.block))
        builder.branch(end)
    builder.position_at_end(end)
    places = builder.phi(I64)
    for outcome in outcomes:
        places.add_incoming(*outcome)
    return places


def _fit(
    builder: Any,
    shapes: list[list[int]],
    old_anchors: Any,
    new_anchors: Any,
    first_shape: Any,
    rings: Any,
    first_ring: Any,
    shifted: Any,
    covering: Any,
) -> Any:
    row = shifted.type.pointee
    board = ir.VectorType(row.element, row.count)

    def address(table: Any, index: int, first: Any = None) -> Any:
        start = table if first is None else builder.gep(table, [first])
        return builder.bitcast(builder.gep(start, [I64(index)]), board.as_pointer())

    def load(*where: Any) -> Any:
        return builder.load(address(*where), align=1)

    anchors = []
    for variant, offsets in enumerate(shapes):
        allowed = load(old_anchors, variant, first_shape), load(rings, variant, first_ring)
        anchors.append(reduce(builder.and_, [*(load(shifted, offset) for offset in offsets), *allowed]))
    for variant, fitting in enumerate(anchors):
        builder.store(fitting, address(new_anchors, variant, first_shape), align=1)
    for offset in sorted({offset for offsets in shapes for offset in offsets}):
        sources = [fitting for fitting, offsets in zip(anchors, shapes, strict=True) if offset in offsets]
        builder.store(
            reduce(builder.or_, [*sources, load(covering, offset)]), address(covering, offset), align=1
        )
    # Eight shapes put at most 64 into a byte, so the bytes are added up only once.
    octets = ir.VectorType(ir.IntType(8), row.count * row.element.width // 8)
    counts = [call_llvm(builder, "ctpop", octets, builder.bitcast(fitting, octets)) for fitting in anchors]
    widened = builder.zext(reduce(builder.add, counts), ir.VectorType(I32, octets.count))
    return builder.zext(call_llvm(builder, "vector.reduce.add", I32, widened), I64)
