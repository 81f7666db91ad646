"""Which puzzles a visitor has solved. Stored as bit masks, because every move of a game loads the session."""

from collections.abc import Iterable
from typing import Any, NamedTuple

VERSION = 1


class Progress(NamedTuple):
    solved: frozenset[int] = frozenset()
    flawed: frozenset[int] = frozenset()  # met with a wrong move or a hint before they were solved

    def after(self, number: int, solved: bool, flawed: bool) -> "Progress":
        if number in self.solved:
            return self
        return Progress(
            self.solved | {number} if solved else self.solved,
            self.flawed | {number} if flawed else self.flawed,
        )

    def mark(self, number: int) -> str:
        if number in self.solved:
            return "solved" if number in self.flawed else "clean"
        return "tried" if number in self.flawed else ""


def progress_to_json(progress: Progress) -> dict[str, Any]:
    return {"version": VERSION, "solved": _mask(progress.solved), "stumbled": _mask(progress.flawed)}


def progress_from_json(data: dict[str, Any]) -> Progress:
    if data["version"] != VERSION:
        raise ValueError("unknown version")
    return Progress(_numbers(data["solved"]), _numbers(data["stumbled"]))


def _mask(numbers: Iterable[int]) -> str:
    return f"{sum(1 << number for number in numbers):x}"


def _numbers(text: str) -> frozenset[int]:
    mask = int(text, 16)
    return frozenset(number for number in range(mask.bit_length()) if mask >> number & 1)
