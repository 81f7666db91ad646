"""A freed table of the solver's size goes back to the system."""

import platform
import subprocess
import sys

import pytest

pytestmark = pytest.mark.processes

PROGRAM = """
from pathlib import Path
from durak_site.hosting.heap import give_back_large_blocks

def resident_pages():
    return int(Path("/proc/self/statm").read_text().split()[1])

give_back_large_blocks()
before = resident_pages()
for _ in range(3):
    table = b"x" * 2**23
    del table
print(resident_pages() - before)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc is tuned.")
def test_a_freed_table_is_not_kept():
    def pages_kept(program):
        return int(subprocess.check_output([sys.executable, "-c", program]))

    assert pages_kept(PROGRAM) < pages_kept(PROGRAM.replace("give_back_large_blocks()\n", "")) / 4
