"""All of the project's use of numba: two decorators, and the machine instructions that Python lacks.

Numba has no public interface for three things here: `_UNDOCUMENTED_OPTIONS`, the naming of its cache's
files in `_compile`, and the array that `_stack_array` builds. So pyproject.toml caps numba's version.
Run tests/ai and tests/training before raising the cap.
"""

import ast
import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from llvmlite import ir
from numba import extending
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

VECTOR_WIDTH = 64  # floats that `add_rows` keeps in vector registers at once

# Without reference counts a slice costs nothing, and without C wrappers there is less to compile.
_UNDOCUMENTED_OPTIONS = {"_nrt": False, "no_cfunc_wrapper": True}

# Numba's annotations do not cover these uses.
_numba: Any = numba
_intrinsic: Any = extending.intrinsic
_types = _numba.types

_TYPES: dict[object, Any] = {
    int: _types.int64,
    float: _types.float64,
    bool: _types.boolean,
    None: _types.none,
    Ints: _types.int64[::1],
    Floats: _types.float32[::1],
}


def _numba_type(hint: Any) -> Any:
    if hint in _TYPES:
        return _TYPES[hint]
    if get_origin(hint) is tuple:
        return _types.Tuple([_numba_type(part) for part in get_args(hint)])
    named_tuple = hint(*(field_type() for field_type in hint.__annotations__.values()))
    return _numba.typeof(named_tuple)


def _imported_names(source: str) -> Iterator[str]:
    for node in ast.parse(source).body:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}", *(f"{node.module}.{alias.name}" for alias in node.names))


@cache
def _fingerprint(module: str) -> str:
    """Hash a module's source, and that of every module of its package that it imports, however indirectly."""
    source, package = inspect.getsource(sys.modules[module]), module.partition(".")[0]
    ours = [name for name in _imported_names(source) if name.startswith(f"{package}.")]
    parts = [_fingerprint(name) for name in ours if name in sys.modules]
    return hashlib.sha256("".join([source, *parts]).encode()).hexdigest()[:8]


def _compile(function: Function, **options: bool) -> Function:
    hints = inspect.get_annotations(function)
    returns = _numba_type(hints.pop("return"))
    # Numba checks its cache against the function's own file only. A name that changes with the
    # imports too keeps stale machine code from being loaded after an edit or an upgrade.
    function.__qualname__ = f"{_fingerprint(function.__module__)}.{function.__name__}"
    jit = _numba.njit(
        returns(*map(_numba_type, hints.values())),
        cache=True,
        nogil=True,
        error_model="numpy",
        fastmath={"reassoc", "contract", "nsz", "arcp"},
        **_UNDOCUMENTED_OPTIONS,
        **options,
    )
    try:
        return cast(Function, jit(function))
    except (EOFError, pickle.UnpicklingError):  # a power cut can leave a file of the cache empty
        _numba.njit(cache=True)(function).recompile()  # this forgets what is cached for the function
        return cast(Function, jit(function))


def compiled(function: Function) -> Function:
    """Compile for the annotated types. The result releases the GIL and cannot use the heap."""
    return _compile(function)


def inlined(function: Function) -> Function:
    """Compile as `compiled` does, and always inline. For small functions on hot paths."""
    return _compile(function, forceinline=True)


def _count(typing_context: Any, mask: Any) -> Any:
    return _types.int64(_types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(typing_context: Any, mask: Any) -> Any:
    zero_is_undefined = ir.Constant(ir.IntType(1), 0)
    return _types.int64(_types.int64), lambda _, builder, __, args: builder.cttz(args[0], zero_is_undefined)


def _stack_array(item_type: Any, machine_type: ir.Type, item_size: int) -> Any:
    """Define an intrinsic that allocates an array on the stack. `numba.carray` needs reference counts."""

    def define(typing_context: Any, size: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            with builder.goto_entry_block():
                data = builder.alloca(machine_type, size.literal_value)
            array = context.make_array(signature.return_type)(context, builder)
            length, stride = ir.IntType(64)(size.literal_value), ir.IntType(64)(item_size)
            context.populate_array(
                array, data=data, shape=[length], strides=[stride], itemsize=stride, meminfo=None
            )
            return array._getvalue()

        is_constant = isinstance(size, _types.IntegerLiteral)
        return (item_type[::1](size), generate) if is_constant else None

    return _intrinsic(define)


def _sum_rows(typing_context: Any, total: Any, weights: Any, starts: Any, scales: Any, rows: Any) -> Any:
    """Emit `add_rows` for at least one row. LLVM would not keep a plain loop's sum in registers."""

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> None:
        total, weights, starts, scales, rows = args
        vector = ir.VectorType(ir.FloatType(), VECTOR_WIDTH)
        broadcast = ir.Constant(ir.VectorType(ir.IntType(32), VECTOR_WIDTH), None)
        total = builder.bitcast(total, vector.as_pointer())
        initial, before = builder.load(total, align=4), builder.block
        loop, after = builder.append_basic_block(), builder.append_basic_block()
        builder.branch(loop)

        builder.position_at_end(loop)
        index, running = builder.phi(rows.type), builder.phi(vector)
        start = builder.gep(weights, [builder.load(builder.gep(starts, [index]))])
        row = builder.load(builder.bitcast(start, vector.as_pointer()), align=4)
        scale = builder.load(builder.gep(scales, [index]))
        scale = builder.insert_element(ir.Constant(vector, None), scale, ir.IntType(32)(0))
        row = builder.fmul(row, builder.shuffle_vector(scale, scale, broadcast), flags=["contract"])
        summed, next_index = builder.fadd(running, row, flags=["contract"]), builder.add(index, rows.type(1))
        for phi, first, later in ((index, rows.type(0), next_index), (running, initial, summed)):
            phi.add_incoming(first, before)
            phi.add_incoming(later, loop)
        builder.cbranch(builder.icmp_signed("<", next_index, rows), loop, after)

        builder.position_at_end(after)
        builder.store(summed, total, align=4)

    floats, ints = _types.CPointer(_types.float32), _types.CPointer(_types.int64)
    return _types.none(floats, floats, ints, floats, _types.int64), generate


# These work inside compiled functions only.
count: Callable[[int], int] = _intrinsic(_count)
"""How many cards a mask holds."""
lowest: Callable[[int], int] = _intrinsic(_lowest)
"""The lowest card of a mask."""
stack_ints: Callable[[int], Ints] = _stack_array(_types.int64, ir.IntType(64), 8)
stack_floats: Callable[[int], Floats] = _stack_array(_types.float32, ir.FloatType(), 4)
"""Uninitialised arrays of constant size that last until the function returns."""
_add_rows = _intrinsic(_sum_rows)


@inlined
def add_rows(total: Floats, weights: Floats, starts: Ints, scales: Floats, rows: int) -> None:
    """Add scales[i] * weights[starts[i]:][:VECTOR_WIDTH] to total[:VECTOR_WIDTH], for each i below `rows`."""
    if rows > 0:
        _add_rows(total.ctypes, weights.ctypes, starts.ctypes, scales.ctypes, rows)
