"""A player in another process, spoken to by the bot protocol."""

import atexit
import json
import reprlib
import shlex
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread

from game.engine.faults import Malformed
from game.engine.moves import Move, parse_move
from game.engine.seat_view import SeatView
from game.engine.view_json import view_to_json

ANSWER_TIMEOUT = 180  # seconds, the bot's start included
MAX_ANSWER_LENGTH = 1000  # bytes
EXIT_TIMEOUT = 2  # seconds for a bot to end by itself once its input is closed


class BotError(Exception):
    """An outside bot did not start, stopped, or gave no legal answer."""


def command_line(command: str) -> str | list[str]:
    """Split a command for Popen. On Windows the program splits it, and a backslash is no escape."""
    return command if sys.platform == "win32" else shlex.split(command)


class OutsideBot:
    """The bot's process, which ends with this one."""

    def __init__(self, command: str, timeout: float) -> None:
        self.command, self.timeout, self.answers = command, timeout, 0
        self.fault: BotError | None = None
        try:
            self.process = subprocess.Popen(
                command_line(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
            )
        except (OSError, ValueError, IndexError) as error:
            raise BotError(f"{command!r} is neither a level nor a command that starts: {error}") from None
        self.views: SimpleQueue[SeatView] = SimpleQueue()
        self.lines: SimpleQueue[bytes] = SimpleQueue()
        # Pipes have no portable timeout, and a daemon that is stuck on one does not hold up the exit.
        Thread(target=self._relay, daemon=True).start()
        atexit.register(self.close)

    def ask(self, view: SeatView) -> Move:
        """Return the bot's move. After one error, raise it again at once, so a match never waits twice."""
        if self.fault is None:
            try:
                return self._ask(view)
            except BotError as fault:
                self.fault = fault
        raise self.fault

    def close(self) -> None:
        assert self.process.stdin
        self.process.stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(EXIT_TIMEOUT)
        self.process.kill()

    def _ask(self, view: SeatView) -> Move:
        self.views.put(view)
        try:
            line = self.lines.get(timeout=self.timeout)
        except Empty:
            raise BotError(f"{self.command!r} gave no answer in {self.timeout} s") from None
        if not line:
            raise BotError(f"{self.command!r} stopped without an answer")
        self.answers += 1
        text = line.decode("utf-8-sig", errors="replace").strip()
        with suppress(Malformed):
            if (move := parse_move(text)) in view.legal:
                return move
        raise BotError(f"{self.command!r} answered {reprlib.repr(text)}, which is not a legal move")

    def _relay(self) -> None:
        assert self.process.stdin
        assert self.process.stdout
        while True:
            line = json.dumps(view_to_json(self.views.get())) + "\n"
            with suppress(OSError):  # a bot that has stopped gives an empty answer below
                self.process.stdin.write(line.encode("utf-8"))
            self.lines.put(self.process.stdout.readline(MAX_ANSWER_LENGTH))
