"""Four words at a time, as one vector where the processor has those. The arguments are pointers."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from gridproof.pipeline.engines.cover_search.kernels.machine import POINTER, WORD

CHUNK = 4  # words
VECTOR = ir.VectorType(ir.IntType(64), CHUNK)


def _load(builder: Any, pointer: Any) -> Any:
    return builder.load(builder.bitcast(pointer, VECTOR.as_pointer()), align=8)


@intrinsic  # type: ignore[untyped-decorator]
def word_at(_: Any, row: Any, number: Any) -> Any:
    return POINTER(POINTER, WORD), lambda context, builder, signature, arguments: builder.gep(
        arguments[0], [arguments[1]]
    )


@intrinsic  # type: ignore[untyped-decorator]
def overlap(_: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        shared = builder.and_(*(_load(builder, pointer) for pointer in arguments))
        whole = ir.IntType(64 * CHUNK)
        return builder.icmp_unsigned("!=", builder.bitcast(shared, whole), whole(0))

    return types.boolean(POINTER, POINTER), emit


@intrinsic  # type: ignore[untyped-decorator]
def subtract(_: Any, difference: Any, whole: Any, part: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        rest = builder.and_(_load(builder, arguments[1]), builder.not_(_load(builder, arguments[2])))
        builder.store(rest, builder.bitcast(arguments[0], VECTOR.as_pointer()), align=8)

    return types.none(POINTER, POINTER, POINTER), emit


@intrinsic  # type: ignore[untyped-decorator]
def shared_bits(_: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def call(name: str, result: Any, vector: Any) -> Any:
            kind = ir.FunctionType(result, [VECTOR])
            return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [vector])

        shared = builder.and_(*(_load(builder, pointer) for pointer in arguments))
        return call("llvm.vector.reduce.add.v4i64", VECTOR.element, call("llvm.ctpop.v4i64", VECTOR, shared))

    return WORD(POINTER, POINTER), emit
