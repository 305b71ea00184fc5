"""A few things that rules may call, for which compiled code has a quicker way than Python's."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import lower_builtin
from numba.extending import type_callable

Numbers = TypeVar("Numbers", bound=tuple[int, ...])
Lowering = Callable[[Any, Any, Any, Any], Any]

CACHE_LINE = 64


def _lowers(function: Callable[..., Any], typer: Callable[..., Any]) -> Callable[[Lowering], Any]:
    type_callable(function)(lambda _context: typer)
    register: Callable[[Lowering], Any] = lower_builtin(function, types.VarArg(types.Any))
    return register


def prefetch(record: Any, offset: int, size: int) -> None:
    """Ask the processor to start loading some bytes of a record. Python ignores it."""


@_lowers(prefetch, lambda _record, _offset, _size: types.none)
def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    start, word = builder.bitcast(args[0], cgutils.voidptr_t), cgutils.int32_t
    shape = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    hint = cgutils.get_or_insert_function(builder.module, shape, "llvm.prefetch.p0")
    first, size = (context.cast(builder, args[n], signature.args[n], types.intp) for n in (1, 2))
    end, step = builder.add(first, size), size.type(CACHE_LINE)
    with cgutils.for_range_slice(builder, first, end, step) as (offset, _):
        builder.call(hint, [builder.gep(start, [offset]), word(0), word(2), word(1)])
    return context.get_dummy_value()


def wipe(record: Any) -> None:
    """Set the whole of a record to zero."""
    record.setfield(bytes(record.nbytes), f"V{record.nbytes}")


@_lowers(wipe, lambda _record: types.none)
def _wipe(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], cgutils.intp_t(signature.args[0].size), 0)
    return context.get_dummy_value()


def pick(condition: bool, chosen: Numbers, other: Numbers) -> Numbers:
    """One of two tuples of one type, with no branch for a processor to guess wrongly."""
    return chosen if condition else other


@_lowers(pick, lambda _condition, chosen, other: chosen if chosen == other else None)
def _pick(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    pairs = zip(*(cgutils.unpack_tuple(builder, numbers) for numbers in args[1:]), strict=True)
    picked = [builder.select(args[0], chosen, other) for chosen, other in pairs]
    for number in picked:
        number.set_metadata("unpredictable", builder.module.add_metadata([]))
    return context.make_tuple(builder, signature.return_type, picked)
