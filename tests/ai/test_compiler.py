"""Machine code is cached between runs, but never outlives an edit of its source."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from game.ai import compiler

SOURCES = {
    "__init__": "",
    "constants": "STEP = 1",
    "helper": """
from sample import constants
from sample.compiler import inlined

@inlined
def bump(number: int) -> int:
    return number + constants.STEP
""",
    "kernel": """
from sample.compiler import compiled
from sample.helper import bump

@compiled
def answer(number: int) -> int:
    return 10 * bump(number)
""",
}


def run_python(code, folder=None, **variables):
    command, env = [sys.executable, "-B", "-c", code], os.environ | variables
    return subprocess.run(command, cwd=folder, env=env, stdout=subprocess.PIPE, text=True, check=True).stdout


@pytest.mark.processes
def test_a_kernel_is_compiled_anew_after_an_edit_of_itself_or_of_anything_it_imports(tmp_path):
    (package := tmp_path / "sample").mkdir()
    shutil.copy(compiler.__file__, package)
    for name, source in SOURCES.items():
        (package / f"{name}.py").write_text(source)

    def edit(name, old, new):
        (package / f"{name}.py").write_text(SOURCES[name].replace(old, new))

    def run():
        code = "from sample.kernel import answer; print(answer(4), bool(answer.stats.cache_hits))"
        number, cached = run_python(code, tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache")).split()
        return int(number), "cached" if cached == "True" else "compiled"

    assert run() == (50, "compiled")
    assert run() == (50, "cached")
    edit("kernel", "10 *", "20 *")
    assert run() == (100, "compiled")
    edit("helper", "number +", "number -")
    assert run() == (60, "compiled")
    edit("constants", "1", "2")
    assert run() == (40, "compiled")
    for suffix in ("nbi", "nbc"):  # a file that a power cut has left empty is made anew
        for file in tmp_path.rglob(f"*.{suffix}"):
            file.write_bytes(b"")
        assert [run(), run()] == [(40, "compiled"), (40, "cached")]


@pytest.mark.processes
def test_a_second_start_compiles_nothing():
    code = """
import gc, numba.extending, game.ai
game.ai.warm_up()
ours = [each for each in gc.get_objects() if numba.extending.is_jitted(each) and "game." in each.__module__]
print(len(ours) > 30, sum(len(each.stats.cache_misses) for each in ours))
"""
    run_python(code)
    assert run_python(code) == "True 0\n"


@pytest.mark.processes
def test_importing_the_package_loads_no_compiler():
    code = "import sys, game.ai; print({'numba', 'numpy', 'django'} & set(sys.modules))"
    assert run_python(code) == "set()\n"


def test_no_other_module_imports_numba():
    imports = re.compile(r"^\s*(from|import) (numba|llvmlite)", re.MULTILINE)
    fence = Path(compiler.__file__)
    modules = fence.parents[1].rglob("*.py")
    assert [path for path in modules if imports.search(path.read_text(encoding="utf-8"))] == [fence]
