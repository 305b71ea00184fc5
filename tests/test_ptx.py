"""The rules and scripts must stay within what CUDA compiles. This needs a toolkit, not a GPU."""

from functools import cache
from importlib import import_module
from types import SimpleNamespace

import numba
import pytest

import naval_env
from naval_agents.scripted.choice import scripted_action
from naval_agents.scripted.doctrine import Doctrine
from naval_agents.scripted.survey import Notes
from naval_env.compiler import RULES, rule, widened, with_plain_enums

cuda = pytest.importorskip("numba.cuda")
nvvm = pytest.importorskip("numba.cuda.cudadrv.nvvm")
pytestmark = [
    pytest.mark.compiled,
    pytest.mark.skipif(not nvvm.is_available(), reason="there is no CUDA toolkit"),
]
HOPPER = (9, 0)


@cache
def offer_to_cuda(function):
    from numba.cuda.typing import templates

    plain = with_plain_enums(function)
    overload = templates.make_overload_template(
        function, lambda *_args, **_kws: plain, {}, False, "never", target="cuda"
    )

    class OneCopy(overload):
        def generic(self, args, kws):
            return super().generic(tuple(map(widened, args)), kws)

    templates.infer_global(function, numba.types.Function(OneCopy))


@pytest.fixture
def to_ptx(monkeypatch):
    from numba.cuda import dispatcher

    # Numba asks the device only which architecture to compile for.
    monkeypatch.setattr(
        dispatcher, "get_current_device", lambda: SimpleNamespace(compute_capability=HOPPER)
    )
    monkeypatch.setattr(numba.config, "BOUNDSCHECK", None)

    def compile_kernel(kernel, *records):
        for function in RULES:
            offer_to_cuda(function)
        arrays = tuple(numba.typeof(record.array(1)) for record in records)
        # Optimising inlines the whole engine into one function, which takes many minutes.
        signature = (*arrays, numba.int64[::1])
        return cuda.compile_ptx(kernel, signature, device=False, cc=HOPPER, opt=False)[0]

    return compile_kernel


@pytest.mark.parametrize(
    "name", ["duel", *sorted(set(naval_env.scenarios()) - set(naval_env.scenarios("battle")))]
)
def test_a_game_and_its_script_compile_to_ptx(to_ptx, name):
    game = naval_env.load_scenario(name).game
    start, act, observe, resample = game.start, game.act, game.observe, game.resample
    choose = None if name == "duel" else import_module(f"naval_agents.baselines.{name}").choose

    def play(states, views, doctrines, notes, numbers):
        state = states[cuda.grid(1)]
        start(state, states[0], numbers[0])
        observe(state, numbers[1], views[0])
        resample(state, numbers[2], numbers[3])
        act(state, script(state, doctrines[0], notes[0], numbers))

    script = scripted_action if choose is None else rule(lambda state, _d, _n, _w: choose(state))
    ptx = to_ptx(play, game.state, game.observation, Doctrine, Notes)
    assert ".entry" in ptx
    assert "NRT_" not in ptx


def test_the_check_refuses_a_rule_that_allocates(to_ptx):
    @rule
    def allocating(count):
        return len([count] * count)

    def play(numbers):
        numbers[0] = allocating(numbers[1])

    with pytest.raises(Exception, match=r"NRT|list"):
        to_ptx(play)
