"""The file of trained weights: named arrays of numbers, with no code in it."""

import zlib
from pathlib import Path
from typing import TYPE_CHECKING
from zipfile import BadZipFile

if TYPE_CHECKING:
    from game.ai.compiler import Floats

SHIPPED = Path(__file__).with_name("weights.npz")


class WeightsError(Exception):
    """The weights are missing or damaged. No weaker player stands in."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"The computer's weights in {path} {fault}. Restore that file or reinstall.")


def read_weights(path: Path = SHIPPED) -> dict[str, "Floats"]:
    import numpy as np

    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            layers = {name: np.asarray(archive[name]) for name in archive.files}
    except FileNotFoundError:
        raise WeightsError(path, "are missing") from None
    except (OSError, ValueError, EOFError, NotImplementedError, BadZipFile, zlib.error) as error:
        raise WeightsError(path, f"are damaged ({error})") from None
    if not all(layer.dtype.kind in "fi" and np.isfinite(layer).all() for layer in layers.values()):
        raise WeightsError(path, "are damaged (not all are numbers)")
    return layers
