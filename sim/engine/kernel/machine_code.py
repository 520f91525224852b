"""Running the kernel's machine code with LLVM alone, which starts ten times sooner than numba."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm

_engines: list[Any] = []  # each owns the memory that its code runs in


def processor() -> tuple[str, ...]:
    """What the code is made for."""
    try:
        features = llvm.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them everywhere
        features = ""
    return llvm.get_process_triple(), llvm.get_host_cpu_name(), features


def linked(code: bytes) -> Callable[..., None]:
    """What `linking.compiled` gave, as a function. Other threads go on while it runs."""
    symbol, _, object_file = code.partition(b"\n")
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    machine = llvm.Target.from_triple(llvm.get_process_triple()).create_target_machine(jit=True)
    _engines.append(engine := llvm.create_mcjit_compiler(llvm.parse_assembly(""), machine))
    engine.add_object_file(llvm.ObjectFileRef.from_data(object_file))
    engine.finalize_object()
    native = ctypes.CFUNCTYPE(ctypes.c_int32)(engine.get_function_address(symbol.decode()))

    def call(*words: int) -> None:
        """numba's functions first take a place for their result and one for an exception, and return a status."""
        result, exception = ctypes.c_void_p(), ctypes.c_void_p()
        if native(ctypes.byref(result), ctypes.byref(exception), *map(ctypes.c_int64, words)) > 0:
            raise IndexError("index is out of bounds")  # the only exception there is, under NUMBA_BOUNDSCHECK=1

    return call
