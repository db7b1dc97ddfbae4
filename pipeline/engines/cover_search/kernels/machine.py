"""Machine instructions that Numba has no name for."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

I1, I32 = ir.IntType(1), ir.IntType(32)
WORD, POINTER = types.int64, types.CPointer(types.int64)


@intrinsic  # type: ignore[untyped-decorator]
def row_of(_: Any, words: Any, number: Any) -> Any:
    """A pointer to a row of a two-dimensional array. Indexing it needs no test for a negative index."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(words)(context, builder, arguments[0])
        return builder.gep(array.data, [builder.mul(arguments[1], builder.extract_value(array.shape, 1))])

    return POINTER(words, WORD), emit


@intrinsic  # type: ignore[untyped-decorator]
def shifted_down(_: Any, word: Any, bits: Any) -> Any:
    """`>>` that fills with zeros."""
    return WORD(WORD, WORD), lambda context, builder, signature, arguments: builder.lshr(*arguments)


@intrinsic  # type: ignore[untyped-decorator]
def lowest_bit(_: Any, word: Any) -> Any:
    return WORD(WORD), lambda context, builder, signature, arguments: builder.cttz(arguments[0], I1(0))


@intrinsic  # type: ignore[untyped-decorator]
def leading_zeros(_: Any, word: Any) -> Any:
    return WORD(WORD), lambda context, builder, signature, arguments: builder.ctlz(arguments[0], I1(0))


@intrinsic  # type: ignore[untyped-decorator]
def bit_count(_: Any, word: Any) -> Any:
    return WORD(WORD), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@intrinsic  # type: ignore[untyped-decorator]
def prefetch(_: Any, row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [arguments[0].type, I32, I32, I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        for_reading, keep_in_every_cache, is_data = I32(0), I32(3), I32(1)
        builder.call(function, [arguments[0], for_reading, keep_in_every_cache, is_data])

    return types.none(POINTER), emit


@intrinsic  # type: ignore[untyped-decorator]
def read_in_order(_: Any, row: Any) -> Any:
    """The row's first word, read after all earlier reads and before all later ones."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        builder.fence("acquire")
        return builder.load_atomic(arguments[0], "acquire", 8)

    return WORD(POINTER), emit


@intrinsic  # type: ignore[untyped-decorator]
def write_last(_: Any, row: Any, word: Any) -> Any:
    """Set the row's first word, so that a thread which sees it also sees all earlier writes."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store_atomic(arguments[1], arguments[0], "release", 8)

    return types.none(POINTER, WORD), emit


@intrinsic  # type: ignore[untyped-decorator]
def exchange(_: Any, row: Any, expected: Any, word: Any) -> Any:
    """Set the row's first word if it is still as expected, and say whether it was."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        outcome = builder.cmpxchg(*arguments, "acquire", "monotonic")
        builder.fence("release")
        return builder.extract_value(outcome, 1)

    return types.boolean(POINTER, WORD, WORD), emit
