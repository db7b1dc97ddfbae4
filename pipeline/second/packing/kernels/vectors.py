"""A row of numbers in the processor's vector registers, which Numba has no type for.

The operators & | ~ + - * << >> work on each *lane*. Sizes are part of the types, so each is compiled apart.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

Vector = Any
INDEX, WORD = ir.IntType(32), ir.IntType(64)


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, field: Any) -> None:
        self.llvm = ir.VectorType(ir.IntType(field.dtype.bitwidth), field.shape[-1])
        super().__init__(f"SecondVector{field.shape[-1]}x{field.dtype.bitwidth}")


register_model(VectorType)(lambda manager, vector: models.PrimitiveModel(manager, vector, vector.llvm))


def _define(operation: Any, instruction: str) -> None:
    """A number on the right stands for a vector with that number in every lane."""

    def emit(_context: Any, builder: Any, _signature: Any, values: Any) -> Any:
        left, right = values
        if right.type != left.type:
            single = builder.insert_element(left, builder.trunc(right, left.type.element), INDEX(0))
            right = _shuffled(builder, single, [0] * left.type.count)
        return getattr(builder, instruction)(left, right)

    type_callable(operation)(lambda _: lambda left, right: left if isinstance(left, VectorType) else None)
    lower_builtin(operation, VectorType, VectorType)(emit)
    lower_builtin(operation, VectorType, types.Integer)(emit)


for _name in ("and_", "or_", "add", "sub", "mul"):
    _define(getattr(operator, _name), _name)
_define(operator.lshift, "shl")
_define(operator.rshift, "lshr")
type_callable(operator.invert)(lambda _: lambda vector: vector if isinstance(vector, VectorType) else None)
lower_builtin(operator.invert, VectorType)(
    lambda _context, builder, _signature, values: builder.not_(*values)
)


def _shuffled(builder: Any, vector: Any, lanes: list[int]) -> Any:
    """The lane just past the last one holds 0."""
    return builder.shuffle_vector(vector, vector.type(None), ir.VectorType(INDEX, len(lanes))(lanes))


def _address(context: Any, builder: Any, field: Any, value: Any, row: Any) -> Any:
    start = context.make_array(field)(context, builder, value).data
    return builder.gep(builder.bitcast(start, VectorType(field).llvm.as_pointer()), [row])


def _lanes_where(builder: Any, comparison: str, vector: Any) -> Any:
    flags = builder.icmp_signed(comparison, vector, vector.type(None))
    return builder.zext(builder.bitcast(flags, ir.IntType(vector.type.count)), WORD)


@intrinsic  # type: ignore[untyped-decorator]
def load(_typing: Any, field: Any, row: Any) -> Any:
    """One row of a record's two-dimensional field."""
    return VectorType(field)(field, types.int64), lambda context, builder, _, values: builder.load(
        _address(context, builder, field, *values), align=1
    )


@intrinsic  # type: ignore[untyped-decorator]
def store(_typing: Any, field: Any, row: Any, vector: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, values: Any) -> None:
        builder.store(values[2], _address(context, builder, field, *values[:2]), align=1)

    return types.void(field, types.int64, vector), emit


@intrinsic  # type: ignore[untyped-decorator]
def lane(_typing: Any, vector: Any, index: Any) -> Any:
    return types.int64(vector, index), lambda _context, builder, _, values: builder.zext(
        builder.extract_element(*values), WORD
    )


@intrinsic  # type: ignore[untyped-decorator]
def down(_typing: Any, vector: Any) -> Any:
    """Each lane moves to the next."""
    lanes = [vector.llvm.count, *range(vector.llvm.count - 1)]
    return vector(vector), lambda _context, builder, _, values: _shuffled(builder, values[0], lanes)


@intrinsic  # type: ignore[untyped-decorator]
def up(_typing: Any, vector: Any) -> Any:
    lanes = list(range(1, vector.llvm.count + 1))
    return vector(vector), lambda _context, builder, _, values: _shuffled(builder, values[0], lanes)


@intrinsic  # type: ignore[untyped-decorator]
def nonzero(_typing: Any, vector: Any) -> Any:
    """A bit for each lane that is not 0."""
    return types.int64(vector), lambda _context, builder, _, values: _lanes_where(builder, "!=", *values)


@intrinsic  # type: ignore[untyped-decorator]
def negative(_typing: Any, vector: Any) -> Any:
    return types.int64(vector), lambda _context, builder, _, values: _lanes_where(builder, "<", *values)


@intrinsic  # type: ignore[untyped-decorator]
def ones(_typing: Any, word: Any) -> Any:
    """How many bits of a number are set."""
    return word(word), lambda _context, builder, _, values: builder.ctpop(*values)
