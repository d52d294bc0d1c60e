"""All that uses numba's private names. Only a version that it was tried with imports it."""

from contextlib import suppress
from typing import Any

from numba import njit

from .caching import CheckedCache
from .linking import EntryCompiler, InnerCompiler, VectorisingCompiler

# Nothing is allocated and no array expression is used, so those parts of numba are left out.
_LEAN = {"_nrt": False, "no_rewrites": True, "no_cfunc_wrapper": True}


def compile_inner(function: Any, **options: Any) -> Any:
    return njit(no_cpython_wrapper=True, pipeline_class=InnerCompiler, **_LEAN, **options)(function)


def compile_entry(function: Any, vectorises: bool, **options: Any) -> Any:
    compiler = VectorisingCompiler if vectorises else EntryCompiler
    compiled = njit(pipeline_class=compiler, **_LEAN, **options)(function)
    with suppress(RuntimeError):  # no cache folder is writable
        compiled._cache = CheckedCache(function)
    return compiled
