"""How plain Python rules become machine code.

`@rule` leaves a function as it is for Python callers and lets compiled code call it. `kernel`
makes an entry point from one, compiled on first use and cached in the user's cache folder.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from enum import EnumType, IntEnum
from functools import cache
from types import FunctionType, ModuleType
from typing import Any, TypeVar, cast

import numba
from llvmlite import binding as llvm
from numba.core import codegen, compiler, errors, types
from numba.core.imputils import lower_builtin
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global

from naval_env.kernel_cache import keep_compiled
from naval_env.lowering import KernelCompiler, RuleCompiler, call_rule

Function = TypeVar("Function", bound=Callable[..., Any])


def rule(function: Function) -> Function:
    """Let compiled code call `function`, which must allocate nothing and raise nothing.

    Unlike `register_jitable`, this compiles one copy for integers of every width and enums, and
    optimises it once per kernel rather than again in each of its callers.
    """
    parameters = inspect.signature(function)

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = function
        metadata = {"target": "cpu"}  # noqa: RUF012

        def generic(self, args: tuple[Any, ...], kws: dict[str, Any]) -> Any:
            given = parameters.bind(*args, **kws).arguments
            argument_types = tuple(
                widened(given[name] if name in given else numba.typeof(parameter.default))
                for name, parameter in parameters.parameters.items()
            )
            return translate(function, argument_types).signature.replace(pysig=parameters)

    def call(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return call_rule(context, builder, translate(function, signature.args), signature, args)

    infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(call)
    return function


def widened(argument: Any) -> Any:
    """The type that a rule takes `argument` as."""
    if isinstance(argument, types.Integer | types.IntEnumMember):
        return types.int64
    return types.unliteral(argument)


def with_plain_enums(function: Callable[..., Any]) -> Callable[..., Any]:
    """A twin of `function` that sees enum members as integers, as they are in a record's fields.

    Numba can neither index with a member nor mix one with an integer in a variable.
    """
    used = {name: function.__globals__.get(name) for name in function.__code__.co_names}
    plain = {name: _constants(enum) for name, enum in used.items() if isinstance(enum, EnumType)}
    scope = function.__globals__ | plain
    defaults = tuple(int(d) if isinstance(d, IntEnum) else d for d in function.__defaults__ or ())
    return FunctionType(function.__code__, scope, None, defaults, function.__closure__)


@cache
def _constants(enum: type[IntEnum]) -> ModuleType:
    constants = ModuleType(enum.__name__)
    vars(constants).update({name: member.value for name, member in enum.__members__.items()})
    return constants


@cache
def translate(function: Callable[..., Any], argument_types: tuple[Any, ...]) -> Any:
    """A rule's LLVM code, which is the same for a CPU and a GPU."""
    flags = compiler.Flags()
    flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
    flags.no_rewrites = True
    flags.error_model = "python" if numba.config.BOUNDSCHECK else "numpy"
    target = cpu_target.target_context
    library = _RuleLibrary(target.codegen(), function.__qualname__)
    source = with_plain_enums(function)
    try:
        pipeline = RuleCompiler(
            cpu_target.typing_context, target, library, argument_types, None, flags, {}
        )
        return pipeline.compile_extra(source)
    except errors.NumbaError as error:
        # Numba would take its own error as a hint to try again in every caller up the stack.
        raise TypeError(f"rule {function.__qualname__} does not compile: {error}") from None


class _RuleLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """One rule's LLVM code, left unlinked and unoptimised until a kernel asks for it."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        module = self._final_module.clone()
        own = {function.name for function in module.functions if not function.is_declaration}
        callees = list(dict.fromkeys(self._callees()))
        for callee in callees:
            if isinstance(callee, _RuleLibrary):
                module.link_in(callee._final_module, preserve=True)
        for callee in callees:
            if not isinstance(callee, _RuleLibrary):
                module.link_in(callee._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration:
                shared = function.name in own
                function.linkage = llvm.Linkage.linkonce_odr if shared else llvm.Linkage.internal
        return module

    @cache  # noqa: B019 (libraries live as long as the process)
    def _callees(self) -> list[Any]:
        found = list(self._linking_libraries)
        for library in self._linking_libraries:
            if isinstance(library, _RuleLibrary):
                found += library._callees()
        return list(dict.fromkeys(found))


def kernel(function: Function, name: str = "") -> Function:
    """Compile `function` for calls from Python. `name` tells apart closures of one function."""
    body = rule(function)
    if numba.config.DISABLE_JIT:
        return function

    def entry(*args: Any) -> Any:
        return body(*args)

    return cast(Function, _dispatcher(entry, function, name))


@cache
def for_each_game(body: Callable[..., None]) -> Callable[..., None]:
    """A kernel of (states, *others) that calls the rule `body(index, states, *others)` for each."""

    def loop(*args: Any) -> None:
        for index in range(len(args[0])):
            body(index, *args)

    return loop if numba.config.DISABLE_JIT else _dispatcher(loop, body)


def _dispatcher(
    entry: Callable[..., Any], body: Callable[..., Any], name: str = ""
) -> Callable[..., Any]:
    entry.__module__, entry.__qualname__ = body.__module__, name or body.__qualname__
    dispatcher: Callable[..., Any] = numba.njit(
        entry, nogil=True, _nrt=False, pipeline_class=KernelCompiler
    )
    keep_compiled(dispatcher, body)
    return dispatcher
