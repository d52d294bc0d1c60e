"""Link, optimise and make machine code once for each entry, and never for an inner function.

Numba would do all three for each function on its own, and again in each of its callers.
"""

from typing import Any, ClassVar

import llvmlite.binding as llvm
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_ENVIRONMENT = "_ZN08NumbaEnv"  # how numba's name for a function's one global starts


class _Library(JITCodeLibrary):  # type: ignore[misc]
    _final_module: Any

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _link_callees(self, into: Any) -> None:
        """All that it calls, at any depth, each once."""
        waiting = list(dict.fromkeys(self._linking_libraries))
        for library in waiting:
            if isinstance(library, _InnerLibrary):
                into.link_in(library.alone, preserve=True)
                waiting += (
                    linked for linked in library._linking_libraries if linked not in waiting
                )
            else:
                into.link_in(library._get_module_for_linking(), preserve=True)


class _InnerLibrary(_Library):
    def add_ir_module(self, module: Any) -> None:
        for function in module.functions:
            if not (function.is_declaration or "alwaysinline" in function.attributes):
                function.attributes.add("noinline")  # or each caller would optimise it again
        super().add_ir_module(module)

    def finalize(self) -> None:
        """Keep the code for callers. Numba is left a module with just the global that it sets."""
        self.alone = self._final_module
        names = (variable.name for variable in self.alone.global_variables)
        stub = self._codegen._create_empty_module(self.name)
        lines = (
            f'@"{name}" = common global i8* null' for name in names if name.startswith(_ENVIRONMENT)
        )
        self._final_module = llvm.parse_assembly("\n".join([str(stub), *lines]))
        self._finalize_final_module()

    def _get_module_for_linking(self) -> Any:
        """For a caller that numba compiles in its own way."""
        module = self.alone.clone()
        self._link_callees(module)
        for function in module.functions:
            if not function.is_declaration:
                function.linkage = "linkonce_odr"
        return module


class _EntryLibrary(_Library):
    VECTORISES = False  # most of our loops are too short to gain

    def finalize(self) -> None:
        module = self._final_module
        defined = {function.name for function in module.functions if not function.is_declaration}
        self._link_callees(module)
        for function in module.functions:
            if not (function.is_declaration or function.name in defined):
                function.linkage = "private"  # "internal" would leave a name that others link to
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_vectorization, options.loop_interleaving = self.VECTORISES, False
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(module, builder)
        module.verify()
        self._finalize_final_module()


class _VectorisedLibrary(_EntryLibrary):
    VECTORISES = True


class _Compiler(Compiler):  # type: ignore[misc]
    LIBRARY: ClassVar[type[_Library]]

    def compile_extra(self, function: Any) -> Any:
        self.state.library = self.LIBRARY(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return super().compile_extra(function)


class InnerCompiler(_Compiler):
    LIBRARY = _InnerLibrary


class EntryCompiler(_Compiler):
    LIBRARY = _EntryLibrary


class VectorisingCompiler(_Compiler):
    LIBRARY = _VectorisedLibrary
