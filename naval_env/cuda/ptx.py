"""A rule as a CUDA kernel with a thread for each game.

It is the LLVM code that the CPU runs, handed to LLVM's NVIDIA back end. So it needs no CUDA
toolkit, and it rounds every number as the CPU does.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from llvmlite import binding as llvm
from llvmlite import ir
from numba.core import types
from numba.core.registry import cpu_target

from naval_env.compiler import translate
from naval_env.errors import NavalError

ENTRY = "each_game"
TRIPLE, OLDEST_GPU, FEATURES = "nvptx64-nvidia-cuda", "sm_75", "+ptx70"
REGISTERS = 128
"""For each thread. More would leave too few in flight to cover the waits for memory."""
INLINING = 25
"""LLVM's threshold. Games run different code at once, so it pays to keep the code small."""

# LLVM is not told how records are aligned, and would have a GPU move them a byte at a time.
_UNALIGNED_FIELD = re.compile(r"(?m)^(.*\b(?:load|store) (?:i\d+|float|double)\b.*?), align 1\b")
_UNALIGNED_TABLE = re.compile(r"(?m)^(@.* constant .*), align [124]$")
_OWN_VERSIONS = {
    "call void @llvm.memcpy.p0.p0.i64(": "call void @copy_record(",
    "call void @llvm.memset.p0.i64(": "call void @wipe_record(",
}
_MOVE_IN_UNITS = """
define internal void @move{bits}(ptr %to, ptr %from, i64 %step, i64 %bytes) "no-builtins" {{
entry:
  br label %next
next:
  %at = phi i64 [0, %entry], [%after, %next]
  %offset = mul i64 %at, %step
  %source = getelementptr inbounds i8, ptr %from, i64 %offset
  %place = getelementptr inbounds i8, ptr %to, i64 %at
  %unit = load i{bits}, ptr %source
  store i{bits} %unit, ptr %place
  %after = add nuw i64 %at, {size}
  %more = icmp ult i64 %after, %bytes
  br i1 %more, label %next, label %done
done:
  ret void
}}"""
_MOVE_RECORD = """
@nothing = internal constant i32 0
define internal void @move(ptr %to, ptr %from, i64 %step, i64 %bytes) alwaysinline "no-builtins" {
entry:
  %a = ptrtoint ptr %to to i64
  %b = ptrtoint ptr %from to i64
  %both = or i64 %a, %b
  %all = or i64 %both, %bytes
  %odd = and i64 %all, 3
  switch i64 %odd, label %by8 [i64 0, label %by32  i64 2, label %by16]
by32:
  call void @move32(ptr %to, ptr %from, i64 %step, i64 %bytes)
  ret void
by16:
  call void @move16(ptr %to, ptr %from, i64 %step, i64 %bytes)
  ret void
by8:
  call void @move8(ptr %to, ptr %from, i64 %step, i64 %bytes)
  ret void
}
define internal void @copy_record(ptr %to, ptr %from, i64 %bytes, i1 %_) noinline "no-builtins" {
  call void @move(ptr %to, ptr %from, i64 1, i64 %bytes)
  ret void
}
define internal void @wipe_record(ptr %to, i8 %zero, i64 %bytes, i1 %_) noinline "no-builtins" {
  call void @move(ptr %to, ptr @nothing, i64 0, i64 %bytes)
  ret void
}""" + "".join(_MOVE_IN_UNITS.format(bits=8 * size, size=size) for size in (1, 2, 4))


def _entry(translated: Any, argument_types: tuple[Any, ...]) -> str:
    """Takes the number of games, each thread's game, and the rule's arguments as Numba has them."""
    context, module, word = cpu_target.target_context, ir.Module(), ir.IntType(64)
    packer = context.get_arg_packer(argument_types)
    entry = ir.Function(
        module,
        ir.FunctionType(ir.VoidType(), [word, word.as_pointer(), *packer.argument_types]),
        ENTRY,
    )
    entry.calling_convention = "ptx_kernel"
    builder = ir.IRBuilder(entry.append_basic_block())

    def register(name: str) -> Any:
        reading = ir.FunctionType(ir.IntType(32), [])
        reader = ir.Function(module, reading, f"llvm.nvvm.read.ptx.sreg.{name}.x")
        return builder.zext(builder.call(reader, []), word)

    count, order, *spread = entry.args
    thread = builder.add(builder.mul(register("ctaid"), register("ntid")), register("tid"))
    with builder.if_then(builder.icmp_signed("<", thread, count)):
        index = builder.load(builder.gep(order, [thread]))
        arguments = [index, *packer.from_arguments(builder, spread)]
        body, signature = context.declare_function(module, translated.fndesc), translated.signature
        context.call_conv.call_function(builder, body, types.none, signature.args, arguments)
    builder.ret_void()
    return re.sub(rf'(@"{ENTRY}"\(.*\))', rf'\1 "nvvm.maxnreg"="{REGISTERS}"', str(module))


def _optimised(source: str, machine: Any) -> Any:
    module = llvm.parse_assembly(source)
    module.triple, module.data_layout = TRIPLE, str(machine.target_data)
    for symbol in (*module.functions, *module.global_variables):
        if not symbol.is_declaration and symbol.name != ENTRY:
            symbol.linkage = llvm.Linkage.internal
    options = llvm.create_pipeline_tuning_options(speed_level=2)
    options.loop_vectorization = options.slp_vectorization = options.loop_unrolling = False
    options.inlining_threshold = INLINING
    passes = llvm.create_pass_builder(machine, options)
    passes.getModulePassManager().run(module, passes)
    return module


def to_ptx(body: Callable[..., None], argument_types: tuple[Any, ...]) -> str:
    """For the rule `body(index, *arguments)`."""
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(TRIPLE).create_target_machine(OLDEST_GPU, FEATURES, opt=2)
    translated = translate(body, (types.int64, *argument_types))
    linked = translated.library._get_module_for_linking()
    entry = llvm.parse_assembly(_entry(translated, argument_types))
    entry.triple, entry.data_layout = linked.triple, linked.data_layout
    entry.link_in(linked)
    source = _UNALIGNED_TABLE.sub(r"\1, align 8", _UNALIGNED_FIELD.sub(r"\1", str(entry)))
    for theirs, ours in _OWN_VERSIONS.items():
        source = source.replace(theirs, ours)
    module = _optimised(source + _MOVE_RECORD, machine)
    for function in module.functions:
        if function.is_declaration and not function.name.startswith("llvm."):
            raise NavalError(f"{body.__qualname__} calls {function.name}, which a GPU cannot.")
    return str(machine.emit_assembly(module))
