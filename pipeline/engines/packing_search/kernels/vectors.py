"""LLVM vectors as Numba values.

A bitboard is a vector with one lane for each row; bit x of lane y is cell (x, y). `&`, `|`, `^` and `~` work
cell by cell, and `<<` and `>>` move every cell right and left. A vector takes its size from the last axis of
the record field that it is loaded from, so one source serves every size of board.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Board = Any
I8, I16, I32, I64 = map(ir.IntType, (8, 16, 32, 64))


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, lane: Any, length: int) -> None:
        self.lane, self.length = lane, length
        super().__init__(f"Vector({lane}x{length})")


@register_model(Vector)
class VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.lane).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.length))


def instruction(returns: Callable[..., Any]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Make `emit(builder, result_type, *values)` callable in kernels; `returns` maps the argument types."""

    def define(emit: Callable[..., Any]) -> Callable[..., Any]:
        def lower(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            (packed_types,), (packed,) = signature.args, arguments
            values = [
                _plain_value(context, builder, kind, value)
                for kind, value in zip(packed_types, cgutils.unpack_tuple(builder, packed), strict=True)
            ]
            result = emit(builder, context.get_value_type(signature.return_type), *values)
            return context.get_dummy_value() if result is None else result

        def declare(typing_context: Any, *arguments: Any) -> Any:
            return returns(*arguments)(types.StarArgTuple.from_types(arguments)), lower

        declare.__name__ = declare.__qualname__ = emit.__name__
        return intrinsic(declare)  # type: ignore[no-any-return]

    return define


def _plain_value(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    """Integers become 64 bits wide, and a table becomes a pointer to its rows."""
    if isinstance(kind, types.NestedArray):
        row = ir.ArrayType(context.get_data_type(kind.dtype), kind.shape[-1])
        return builder.bitcast(context.make_array(kind)(context, builder, value).data, row.as_pointer())
    return context.cast(builder, value, kind, types.int64) if isinstance(kind, types.Integer) else value


def call_llvm(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    """Call an LLVM intrinsic that is overloaded on its first argument's vector type."""
    vector = values[0].type
    lane = f"i{vector.element.width}" if isinstance(vector.element, ir.IntType) else "f32"
    signature = ir.FunctionType(returns, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, signature, f"llvm.{name}.v{vector.count}{lane}")
    return builder.call(function, values)


def _shuffle(builder: Any, vector: Any, lanes: list[int]) -> Any:
    """Lane numbers past the end stand for zero."""
    order = ir.Constant(ir.VectorType(I32, len(lanes)), lanes)
    return builder.shuffle_vector(vector, ir.Constant(vector.type, None), order)


def _splat(builder: Any, vector_type: Any, scalar: Any) -> Any:
    first = builder.insert_element(ir.Constant(vector_type, None), scalar, I32(0))
    return _shuffle(builder, first, [0] * vector_type.count)


def _words(builder: Any, board: Any) -> Any:
    return builder.bitcast(board, ir.VectorType(I64, board.type.count * board.type.element.width // 64))


def _define_operator(name: str, emit: Callable[..., Any], *operands: Any) -> None:
    def typer(context: Any) -> Callable[..., Any]:
        def binary(board: Any, other: Any) -> Any:
            return board if isinstance(board, Vector) else None

        return binary if len(operands) == 2 else lambda board: binary(board, None)

    for function in filter(None, (getattr(operator, f"__{prefix}{name}__", None) for prefix in ("", "i"))):
        type_callable(function)(typer)
        lower_builtin(function, *operands)(lambda context, builder, _, values: emit(builder, *values))


def _in_each_lane(builder: Any, board: Any, amount: Any) -> Any:
    lane = board.type.element
    resize = builder.trunc if amount.type.width > lane.width else builder.zext
    return _splat(builder, board.type, resize(amount, lane))


_define_operator("and", ir.IRBuilder.and_, Vector, Vector)
_define_operator("and", lambda b, board, n: b.and_(board, _in_each_lane(b, board, n)), Vector, types.Integer)
_define_operator("or", ir.IRBuilder.or_, Vector, Vector)
_define_operator("xor", ir.IRBuilder.xor, Vector, Vector)
_define_operator("add", ir.IRBuilder.add, Vector, Vector)
_define_operator("mul", ir.IRBuilder.mul, Vector, Vector)
_define_operator("invert", ir.IRBuilder.not_, Vector)
_define_operator(
    "lshift", lambda b, board, n: b.shl(board, _in_each_lane(b, board, n)), Vector, types.Integer
)
_define_operator(
    "rshift", lambda b, board, n: b.lshr(board, _in_each_lane(b, board, n)), Vector, types.Integer
)


def _same(vector: Vector, *others: Any) -> Vector:
    return vector


@instruction(lambda table, row: Vector(table.dtype, table.shape[-1]))
def load(builder: Any, result: Any, table: Any, row: Any) -> Any:
    """Row `row` of a table, counted across all axes but the last."""
    return builder.load(builder.bitcast(builder.gep(table, [row]), result.as_pointer()), align=1)


@instruction(lambda table, row, start: Vector(table.dtype, table.shape[-1] // 2))
def load_half(builder: Any, result: Any, table: Any, row: Any, start: Any) -> Any:
    """Half of a row, from lane `start` on: a picture padded with zeros slides up and down this way."""
    return builder.load(builder.bitcast(builder.gep(table, [row, start]), result.as_pointer()), align=1)


@instruction(lambda *arguments: types.none)
def store(builder: Any, result: Any, table: Any, row: Any, vector: Any) -> None:
    builder.store(vector, builder.bitcast(builder.gep(table, [row]), vector.type.as_pointer()), align=1)


@instruction(lambda *arguments: types.none)
def store_half(builder: Any, result: Any, table: Any, row: Any, start: Any, vector: Any) -> None:
    builder.store(
        vector, builder.bitcast(builder.gep(table, [row, start]), vector.type.as_pointer()), align=1
    )


@instruction(_same)
def up(builder: Any, result: Any, board: Any) -> Any:
    return _shuffle(builder, board, list(range(1, result.count + 1)))


@instruction(_same)
def down(builder: Any, result: Any, board: Any) -> Any:
    return _shuffle(builder, board, [result.count, *range(result.count - 1)])


@instruction(_same)
def roll_up(builder: Any, result: Any, board: Any) -> Any:
    """Quicker than `up`, but the first row comes back as the last."""
    return _shuffle(builder, board, [*range(1, result.count), 0])


@instruction(_same)
def roll_down(builder: Any, result: Any, board: Any) -> Any:
    """Quicker than `down`, and the same if the last row is empty."""
    return _shuffle(builder, board, [result.count - 1, *range(result.count - 1)])


@instruction(_same)
def reverse(builder: Any, result: Any, board: Any) -> Any:
    """A half turn of the whole vector."""
    return call_llvm(builder, "bitreverse", result, _shuffle(builder, board, list(range(result.count))[::-1]))


@instruction(lambda board: types.boolean)
def any_cell(builder: Any, result: Any, board: Any) -> Any:
    return builder.icmp_unsigned(
        "!=", call_llvm(builder, "vector.reduce.or", I64, _words(builder, board)), I64(0)
    )


@instruction(lambda board: types.int64)
def count_cells(builder: Any, result: Any, board: Any) -> Any:
    words = _words(builder, board)
    return call_llvm(builder, "vector.reduce.add", I64, call_llvm(builder, "ctpop", words.type, words))


@instruction(lambda board: Vector(types.uint16, board.length))
def count_rows(builder: Any, result: Any, board: Any) -> Any:
    """The number of cells in each row. `+` and `*` work on such counts row by row, in 16 bits."""
    resize = builder.trunc if board.type.element.width > I16.width else builder.zext
    return resize(call_llvm(builder, "ctpop", board.type, board), result)


@instruction(lambda rows: types.int64)
def add_rows(builder: Any, result: Any, rows: Any) -> Any:
    widened = builder.zext(rows, ir.VectorType(I32, rows.type.count))
    return builder.zext(call_llvm(builder, "vector.reduce.add", I32, widened), I64)


@instruction(_same)
def first_cell(builder: Any, result: Any, board: Any) -> Any:
    """The board with only its first cell, in reading order."""
    filled = builder.icmp_unsigned("!=", board, ir.Constant(result, None))
    rows = builder.bitcast(filled, ir.IntType(result.count))
    first_row = builder.bitcast(builder.and_(rows, builder.neg(rows)), filled.type)
    lowest = builder.and_(board, builder.sub(ir.Constant(result, None), board))
    return builder.select(first_row, lowest, ir.Constant(result, None))


@instruction(lambda board: types.int64)
def coordinates(builder: Any, result: Any, cell: Any) -> Any:
    """`y << 8 | x` of a board's only cell."""
    filled = builder.icmp_unsigned("!=", cell, ir.Constant(cell.type, None))
    y = builder.cttz(builder.bitcast(filled, ir.IntType(cell.type.count)), cgutils.true_bit)
    x = builder.cttz(call_llvm(builder, "vector.reduce.or", cell.type.element, cell), cgutils.true_bit)
    y, x = (builder.trunc(n, I64) if n.type.width > 64 else builder.zext(n, I64) for n in (y, x))
    return builder.or_(builder.shl(y, I64(8)), x)


@instruction(lambda bits: types.int64)
def trailing_zeros(builder: Any, result: Any, bits: Any) -> Any:
    return builder.cttz(bits, cgutils.false_bit)


@instruction(lambda board: types.int64)
def first_bit(builder: Any, result: Any, board: Any) -> Any:
    """The number of the first cell in reading order. With none, it is at least twice the number of cells."""
    filled = builder.icmp_unsigned("!=", board, ir.Constant(board.type, None))
    rows = builder.zext(builder.bitcast(filled, ir.IntType(board.type.count)), I64)
    y = builder.cttz(rows, cgutils.false_bit)
    lane = builder.extract_element(board, builder.urem(y, I64(board.type.count)))
    x = builder.cttz(builder.zext(lane, I64), cgutils.false_bit)
    return builder.add(builder.mul(y, I64(board.type.element.width)), x)


@instruction(lambda bits: types.int64)
def count_bits(builder: Any, result: Any, bits: Any) -> Any:
    return builder.ctpop(bits)


@instruction(lambda vector: types.int64)
def filled_lanes(builder: Any, result: Any, vector: Any) -> Any:
    """A bit for each lane that is not zero."""
    filled = builder.icmp_unsigned("!=", vector, ir.Constant(vector.type, None))
    return builder.zext(builder.bitcast(filled, ir.IntType(vector.type.count)), I64)


@instruction(lambda board: Vector(types.uint8, board.length * board.lane.bitwidth // 8))
def as_bytes(builder: Any, result: Any, board: Any) -> Any:
    return builder.bitcast(board, result)


@instruction(lambda board, row: types.int64)
def patch_from(builder: Any, result: Any, board: Any, row: Any) -> Any:
    """The first 8 columns of the 8 rows from this one on, a byte for each. The rows wrap round."""
    whole = ir.IntType(8 * board.type.count)
    rows = builder.bitcast(builder.trunc(board, ir.VectorType(I8, board.type.count)), whole)
    signature = ir.FunctionType(whole, [whole] * 3)
    rotate = cgutils.get_or_insert_function(builder.module, signature, f"llvm.fshr.{whole}")
    return builder.trunc(
        builder.call(rotate, [rows, rows, builder.sext(builder.shl(row, I64(3)), whole)]), I64
    )


@instruction(lambda board, table: types.int64)
def least_under(builder: Any, result: Any, octets: Any, table: Any) -> Any:
    """The least `table[bit, byte]` among the set bits of some bytes, or 255 if there are none."""
    least = None
    for bit in range(8):
        row = builder.load(builder.bitcast(builder.gep(table, [I64(bit)]), octets.type.as_pointer()), align=1)
        cells = builder.and_(octets, _splat(builder, octets.type, I8(1 << bit)))
        is_absent = builder.icmp_unsigned("==", cells, ir.Constant(octets.type, None))
        row = builder.or_(row, builder.sext(is_absent, octets.type))
        least = row if least is None else call_llvm(builder, "umin", octets.type, least, row)
    return builder.zext(call_llvm(builder, "vector.reduce.umin", I8, least), I64)


@instruction(lambda board: types.uint64)
def fingerprint(builder: Any, result: Any, board: Any) -> Any:
    words = _words(builder, board)
    folded = builder.xor(words, builder.lshr(words, _splat(builder, words.type, I64(29))))
    factors = [pow(0x9E3779B97F4A7C15, word + 1, 1 << 63) for word in range(words.type.count)]
    return call_llvm(builder, "vector.reduce.add", I64, builder.mul(folded, ir.Constant(words.type, factors)))


@instruction(_same)
def rectified(builder: Any, result: Any, vector: Any) -> Any:
    zero = ir.Constant(result, None)
    return builder.select(builder.fcmp_ordered(">", vector, zero), vector, zero)


@instruction(lambda one, other: types.float32)
def dot(builder: Any, result: Any, one: Any, other: Any) -> Any:
    terms = builder.fmul(one, other)
    while (half := terms.type.count // 2) > 0:
        low, high = (_shuffle(builder, terms, list(range(start, start + half))) for start in (0, half))
        terms = builder.fadd(low, high)
    return builder.extract_element(terms, I32(0))


@instruction(_same)
def add_scaled(builder: Any, result: Any, total: Any, vector: Any, factor: Any) -> Any:
    return call_llvm(builder, "fmuladd", result, vector, _splat(builder, result, factor), total)
