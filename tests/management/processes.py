"""Running `manage.py` as a real process."""

import os
import subprocess
import sys
from pathlib import Path

MANAGE = Path(__file__).parents[2] / "manage.py"


def manage(*arguments, stdin="", stdout=subprocess.PIPE, **variables):
    return subprocess.run(
        [sys.executable, MANAGE, *arguments],
        input=stdin,
        stdout=stdout,
        stderr=subprocess.PIPE,
        env=os.environ | variables,
        encoding="utf-8",
        timeout=240,
    )


def refusal(result):
    """The one line with which a command failed."""
    assert result.returncode == 1, result.stderr
    (line,) = result.stderr.splitlines()
    return line
