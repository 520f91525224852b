"""Compiling the rules into one object file.

Each rule is compiled once, for the types in its annotations, and they are then optimized as a whole.
By default numba would optimize every function alone, and again inside each of its callers.
"""

# mypy: allow-untyped-decorators, allow-subclassing-any

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, get_type_hints

from llvmlite import binding, ir
from numba import config, types
from numba.core import cgutils, compiler, typed_passes, untyped_passes
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler_lock import global_compiler_lock
from numba.core.compiler_machinery import PassManager
from numba.core.registry import cpu_target

from sim.engine.kernel.lowering import WORD, teach, type_of
from sim.rules import base

_descriptors: dict[Callable[..., Any], Any] = {}  # how to call each function that has been compiled


class _Library(JITCodeLibrary):
    """It only gathers the functions, all in one module. `_object_file` does the rest."""

    def __init__(self, context: Any) -> None:
        super().__init__(context.codegen(), "kernel")
        self.module = super().create_ir_module("rules")

    def create_ir_module(self, name: str) -> Any:
        return self.module

    def add_ir_module(self, module: Any) -> None:
        pass

    def finalize(self) -> None:
        super().add_ir_module(self.module)
        super().finalize()

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self.codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        pass


class _Pipeline(compiler.CompilerBase):
    """Only those of numba's passes that rules need."""

    def define_pipelines(self) -> list[Any]:
        passes = PassManager("rules")
        for each in (
            untyped_passes.TranslateByteCode,
            untyped_passes.FixupArgs,
            untyped_passes.IRProcessing,
            untyped_passes.ReconstructSSA,
            typed_passes.NopythonTypeInference,
            typed_passes.PreLowerStripPhis,
            typed_passes.NativeLowering,
            typed_passes.NoPythonBackend,
        ):
            passes.add_pass(each)
        passes.finalize()
        return [passes]


@cache
def _signature(function: Callable[..., Any]) -> Any:
    *parameters, result = map(type_of, get_type_hints(function).values())
    return result(*parameters)


def _compile(library: Any, function: Callable[..., Any], sig: Any) -> None:
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.forceinline = not config.BOUNDSCHECK
    flags.error_model = "numpy"
    contexts = cpu_target.typing_context, cpu_target.target_context
    result = compiler.compile_extra(*contexts, function, sig.args, sig.return_type, flags, {}, library, _Pipeline)
    _descriptors[function] = result.fndesc


def _call_inline(context: Any, builder: Any, function: Callable[..., Any], sig: Any, args: Any) -> Any:
    """numba's own call would check for an exception, and clear a slot for the result."""
    callee = context.declare_function(builder.module, _descriptors[function])
    with builder.goto_entry_block():
        result, error = (builder.alloca(parameter.type.pointee) for parameter in callee.args[:2])
    builder.call(callee, [result, error, *context.get_arg_packer(sig.args).as_arguments(builder, args)])
    return context.get_returned_value(builder, sig.return_type, builder.load(result))


def _out_of_line(context: Any, module: Any, function: Callable[..., Any]) -> Any:
    """A plain function for a rule that is not hot. numba's would return its result through memory."""
    sig = _signature(function)
    result, *parameters = map(context.get_value_type, (sig.return_type, *sig.args))
    name = f"{function.__module__}.{function.__name__}"
    return cgutils.get_or_insert_function(module, ir.FunctionType(result, parameters), name)


def _define_out_of_line(context: Any, module: Any, function: Callable[..., Any]) -> None:
    plain = _out_of_line(context, module, function)
    plain.attributes.add("noinline")
    plain.attributes.add("cold")  # so that an ordinary attack keeps the registers
    builder = ir.IRBuilder(plain.append_basic_block())
    builder.ret(_call_inline(context, builder, function, _signature(function), plain.args))


def _call(context: Any, builder: Any, function: Callable[..., Any], sig: Any, args: Any) -> Any:
    if config.BOUNDSCHECK:  # which is the only way for a rule to raise
        return context.call_internal(builder, _descriptors[function], sig, args)
    if base.RULES.get(function, True):
        return _call_inline(context, builder, function, sig, args)
    return builder.call(_out_of_line(context, builder.module, function), args)


@cache
def _teach_rule(function: Callable[..., Any]) -> None:
    @teach(function, lambda *_: _signature(function), types.VarArg(types.Any))
    def call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return _call(context, builder, function, sig, args)


@cache
def _teach_switch(function: Callable[..., Any]) -> None:
    @teach(function, lambda *_: _signature(function), types.VarArg(types.Any))
    def jump(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        result = cgutils.alloca_once(builder, context.get_value_type(sig.return_type))
        no_case, end = builder.append_basic_block(), builder.append_basic_block()
        table = builder.switch(args[0], no_case)
        for number, case in enumerate(base.SWITCHES[function]):
            taken = slice(1, 1 + case.__code__.co_argcount)
            case_sig = sig.return_type(*sig.args[taken])
            if case not in _descriptors:
                _compile(context.active_code_library, case, case_sig)
            builder.position_at_end(builder.append_basic_block())
            table.add_case(WORD(number), builder.block)
            builder.store(_call(context, builder, case, case_sig, args[taken]), result)
            builder.branch(end)
        builder.position_at_end(no_case)
        builder.unreachable()
        builder.position_at_end(end)
        return builder.load(result)


@contextmanager
def _remembering_signatures() -> Iterator[None]:
    """numba would search all its overloads for every `+`."""
    typing = cpu_target.typing_context
    resolve = typing.resolve_function_type
    recall = cache(lambda function, args: resolve(function, args, {}))
    typing.resolve_function_type = lambda function, args, keywords: (
        resolve(function, args, keywords) if keywords else recall(function, tuple(args))
    )
    try:
        yield
    finally:
        del typing.resolve_function_type


def _object_file(library: Any, symbol: str) -> bytes:
    with global_compiler_lock:
        library.finalize()
    module, machine = library._final_module, library.codegen._tm
    for each in module.functions:
        if each.name != symbol and not each.is_declaration:
            each.linkage = "internal"
    tuning = binding.create_pipeline_tuning_options(speed_level=2)
    tuning.loop_unrolling = tuning.loop_interleaving = False  # the rules' loops are short
    tuning.loop_vectorization = True
    passes = binding.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    needed = (each.name for each in module.functions if each.is_declaration)
    if helpers := [name for name in needed if not name.startswith("llvm.")]:
        raise TypeError(f"the kernel runs without numba, so it cannot call {', '.join(helpers)}")
    return bytes(machine.emit_object(module))


def compiled(entry: Callable[..., None], rules: Collection[Callable[..., Any]]) -> bytes:
    """The entry's symbol, a line break, and an object file. Each of `rules` comes after those that it calls."""
    for function in rules:
        _teach_rule(function)
    for function in base.SWITCHES:
        _teach_switch(function)
    _descriptors.clear()
    context = cpu_target.target_context
    library = _Library(context)
    with _remembering_signatures():
        for function in (*rules, entry):
            _compile(library, function, _signature(function))
    for function in rules:
        if not base.RULES[function]:
            _define_out_of_line(context, library.module, function)
    symbol = _descriptors[entry].mangled_name
    return b"%s\n%s" % (symbol.encode(), _object_file(library, symbol))
