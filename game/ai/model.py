"""The trained weights, laid out as the compiled code reads them."""

import math
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.ai.belief import BELIEF_SHAPES
from game.ai.compiler import Floats
from game.ai.network import SHAPES
from game.ai.weights import SHIPPED, WeightsError, read_weights

Shapes = dict[str, tuple[int, int]]
CACHE_LINE = 64
STACKS = ("duel", "crowd")
STEPS = 1024  # a file holds each weight as a whole number of these parts, which compresses well


def aligned_zeros(shapes: Shapes = SHAPES) -> Floats:
    """Allocate both stacks of these layers, aligned so that vector loads do not straddle cache lines."""
    size = len(STACKS) * sum(map(math.prod, shapes.values()))
    spare = np.zeros(size + CACHE_LINE, np.float32)
    return spare[-spare.ctypes.data % CACHE_LINE // spare.itemsize :][:size]


def layers_of(flat: Floats, stack: str, shapes: Shapes = SHAPES) -> dict[str, Floats]:
    """Return views of one stack's layers in a flat array, by name."""
    ends = np.cumsum([math.prod(shape) for shape in shapes.values()])
    own = flat.reshape(len(STACKS), -1)[STACKS.index(stack)]
    parts = zip(shapes.items(), np.split(own, ends[:-1]), strict=True)
    return {name: part.reshape(shape) for (name, shape), part in parts}


class Model(NamedTuple):
    weights: Floats  # the policy and the value
    belief: Floats

    @classmethod
    def load(cls, path: Path) -> "Model":
        model, stored = cls(aligned_zeros(), aligned_zeros(BELIEF_SHAPES)), read_weights(path)
        for name, layer in model.layers().items():
            if name not in stored or stored[name].shape != layer.shape:
                raise WeightsError(path, f"do not fit this version's network (layer {name})")
            layer[:] = stored[name] / np.float32(STEPS)
        return model

    def layers(self) -> dict[str, Floats]:
        """Return views of all the layers, under their names in a file."""
        return {
            f"{stack}.{name}": layer
            for stack in STACKS
            for flat, shapes in ((self.weights, SHAPES), (self.belief, BELIEF_SHAPES))
            for name, layer in layers_of(flat, stack, shapes).items()
        }

    def save(self, path: Path) -> None:
        rounded = {name: np.rint(layer * STEPS).astype(np.int16) for name, layer in self.layers().items()}
        draft = path.with_suffix(".draft.npz")
        np.savez_compressed(draft, allow_pickle=False, **rounded)
        draft.replace(path)


@cache
def shipped_model() -> Model:
    return Model.load(SHIPPED)
