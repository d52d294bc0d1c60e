"""Mutation testing: python tests/mutate.py [MODULE...]. pyproject.toml lists the modules' tests.

cosmic-ray makes the mutants. Its own runner would edit the sources and start Python afresh for
each, so here a forked process imports each one from memory. A subprocess of a test gets no mutant.
"""

import gc
import os
import re
import signal
import sys
import time
import tomllib
from collections import Counter
from difflib import unified_diff
from importlib.machinery import SourceFileLoader
from pathlib import Path

import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

ROOT = Path(__file__).resolve().parent.parent
TESTS_OF = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["mutate"]
# On small numbers and enums, swapping `is` and `==` changes nothing.
IDLE_OPERATORS = re.compile(r"_(Eq_Is|Is_Eq|NotEq_IsNot|IsNot_NotEq)$")


def mutants(source):
    nodes = list(ast_nodes(get_ast(source)))
    for name in operator_names():
        kind = get_operator(name)
        if kind.arguments() or IDLE_OPERATORS.search(name):
            continue
        places = [place for node in nodes for place in kind().mutation_positions(node)]
        for occurrence in range(len(places)):
            yield mutate_code(source, kind(), occurrence)


def warm_up(tests):
    """Load the libraries and fill numba's cache once, then forget the project's own modules."""
    if pytest.main(["-qq", *tests]):
        sys.exit("The tests fail without a mutant.")
    for name, module in list(sys.modules.items()):
        file = Path(getattr(module, "__file__", None) or sys.prefix)
        if file.is_relative_to(ROOT) and not file.is_relative_to(sys.prefix) and name != __name__:
            del sys.modules[name]
    gc.freeze()  # or each fork's collector would copy the whole heap


def outcome(path, source, tests, seconds):
    """What the tests make of this source in place of the file at `path`."""
    sys.stdout.flush()
    if child := os.fork():
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        return {0: "survived", -signal.SIGALRM: "timed out"}.get(status, "killed")
    try:
        signal.alarm(seconds)
        for stream in (sys.stdout, sys.stderr):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        from_disk = SourceFileLoader.get_code
        SourceFileLoader.get_code = lambda loader, name: (
            loader.source_to_code(source, path)
            if Path(loader.path) == path
            else from_disk(loader, name)
        )
        os._exit(pytest.main(["-x", "--tb=no", "-p", "no:cacheprovider", *tests]))
    finally:
        os._exit(1)


def mutate(module):
    path, tests = ROOT / module, TESTS_OF[module]
    source = path.read_text("utf-8")
    warm_up(tests)
    start = time.monotonic()
    if outcome(path, source, tests, 0) != "survived" or outcome(path, "1/0", tests, 0) != "killed":
        sys.exit(f"{module}: its tests must import it, and pass in a forked process.")
    seconds = 10 + round(5 * (time.monotonic() - start))
    counts = Counter({"killed": 0, "timed out": 0, "survived": 0})
    for mutant in mutants(source):
        result = outcome(path, mutant, tests, seconds)
        counts[result] += 1
        if result != "killed":
            _, _, hunk, *lines = unified_diff(source.split("\n"), mutant.split("\n"), n=0)
            print(f"{module}:{re.search('[0-9]+', hunk)[0]}: {result}", *lines, sep="\n")
    print(f"{module}:", ", ".join(f"{number} {result}" for result, number in counts.items()))


if __name__ == "__main__":
    modules = sys.argv[1:] or list(TESTS_OF)
    if unlisted := [module for module in modules if module not in TESTS_OF]:
        sys.exit(f"List the tests of {', '.join(unlisted)} under [tool.mutate] in pyproject.toml.")
    os.chdir(ROOT)
    sys.path.insert(0, str(ROOT))
    # A mutant's constants could be compiled into a caller, so the usual cache is kept out of it.
    os.environ["NUMBA_CACHE_DIR"] = str(ROOT / "build" / "mutate")
    for module in modules:
        mutate(module)
