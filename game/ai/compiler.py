"""How this package uses numba: one decorator, and the machine instructions that Python lacks."""

import hashlib
import inspect
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast, get_args, get_origin

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]
Function = TypeVar("Function", bound=Callable[..., Any])

LANES = 64  # floats that `add_rows` keeps in vector registers at once

# Numba's annotations do not cover these uses.
_njit: Any = numba.njit
_alloca: Any = cgutils.alloca_once
_tuple_of: Any = types.BaseTuple.from_types

_GAME = Path(__file__).parent.parent
_TYPES: dict[object, Any] = {
    int: types.int64,
    float: types.float64,
    bool: types.boolean,
    None: types.none,
    Ints: types.int64[::1],
    Floats: types.float32[::1],
}


def _numba_type(hint: Any) -> Any:
    if hint in _TYPES:
        return _TYPES[hint]
    if get_origin(hint) is tuple:
        return _tuple_of([_numba_type(part) for part in get_args(hint)])
    fields = [_numba_type(part) for part in hint.__annotations__.values()]
    return _tuple_of(fields, hint)


@cache
def _fingerprint(path: Path) -> str:
    """A hash of a module and of all that it imports from the compiled packages."""
    source = path.read_text(encoding="utf-8")
    imported = re.findall(r"^from game\.(ai|training)\.(\w+) import", source, re.MULTILINE)
    parts = [_fingerprint(_GAME / package / f"{name}.py") for package, name in imported]
    return hashlib.sha256("".join([source, *parts]).encode()).hexdigest()[:8]


def _compile(function: Function, **options: bool) -> Function:
    hints = inspect.get_annotations(function)
    returns = _numba_type(hints.pop("return"))
    # Numba checks its cache against the function's own file only. A name that changes with the
    # imports too keeps stale machine code from being loaded after an edit or an upgrade.
    function.__qualname__ = f"{_fingerprint(Path(inspect.getfile(function)))}.{function.__name__}"
    jit = _njit(
        returns(*map(_numba_type, hints.values())),
        cache=True,
        nogil=True,
        error_model="numpy",
        fastmath={"reassoc", "contract", "nsz", "arcp"},
        no_cfunc_wrapper=True,
        _nrt=False,
        **options,
    )
    return cast(Function, jit(function))


def compiled(function: Function) -> Function:
    """Compile for the annotated types. The result releases the GIL and cannot use the heap."""
    return _compile(function)


def inlined(function: Function) -> Function:
    """As `compiled`, for small functions on hot paths."""
    return _compile(function, forceinline=True)


def _instruction(define: Callable[..., Any]) -> Any:
    return intrinsic(define)


def _count(context: Any, mask: Any) -> Any:
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


def _lowest(context: Any, mask: Any) -> Any:
    zero_is_undefined = ir.Constant(ir.IntType(1), 0)
    return types.int64(types.int64), lambda _, builder, __, args: builder.cttz(args[0], zero_is_undefined)


def _stack_array(dtype: Any) -> Any:
    def define(context: Any, size: Any) -> Any:
        if not isinstance(size, types.IntegerLiteral):
            return None

        def generate(target: Any, builder: Any, signature: Any, args: Any) -> Any:
            item, length = target.get_data_type(dtype), size.literal_value
            width = target.get_constant(types.intp, target.get_abi_sizeof(item))
            array = target.make_array(signature.return_type)(target, builder)
            target.populate_array(
                array,
                data=_alloca(builder, item, size=length),
                shape=[target.get_constant(types.intp, length)],
                strides=[width],
                itemsize=width,
                meminfo=None,
            )
            return array._getvalue()

        return dtype[::1](size), generate

    return _instruction(define)


def _add_rows(context: Any, total: Any, weights: Any, starts: Any, scales: Any, rows: Any) -> Any:
    def generate(target: Any, builder: Any, signature: Any, args: Any) -> None:
        total, weights, starts, scales = (
            target.make_array(kind)(target, builder, value).data
            for kind, value in zip(signature.args[:4], args, strict=False)
        )
        vector = ir.VectorType(ir.FloatType(), LANES)
        everywhere = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
        total = builder.bitcast(total, vector.as_pointer())
        running = _alloca(builder, vector)
        builder.store(builder.load(total, align=4), running)
        with cgutils.for_range(builder, args[4]) as loop:
            start = builder.gep(weights, [builder.load(builder.gep(starts, [loop.index]))])
            row = builder.load(builder.bitcast(start, vector.as_pointer()), align=4)
            scale = builder.load(builder.gep(scales, [loop.index]))
            scale = builder.insert_element(ir.Constant(vector, None), scale, ir.IntType(32)(0))
            scale = builder.shuffle_vector(scale, scale, everywhere)
            row = builder.fmul(row, scale, flags=["contract"])
            builder.store(builder.fadd(builder.load(running), row, flags=["contract"]), running)
        builder.store(builder.load(running), total, align=4)

    return types.none(total, weights, starts, scales, types.int64), generate


# These work inside compiled functions only.
count: Callable[[int], int] = _instruction(_count)
"""How many cards a mask holds."""
lowest: Callable[[int], int] = _instruction(_lowest)
"""The lowest card of a mask."""
stack_ints: Callable[[int], Ints] = _stack_array(types.int64)
stack_floats: Callable[[int], Floats] = _stack_array(types.float32)
"""Uninitialised arrays of constant size that last until the function returns."""
add_rows: Callable[[Floats, Floats, Ints, Floats, int], None] = _instruction(_add_rows)
"""total[:LANES] += sum(scales[i] * weights[starts[i]:][:LANES] for i in range(rows))"""
