"""The names of numba's that are not public, each of which `engine/jit/compiler.py` relies on.

If one of these fails after an upgrade of numba, that file is the only one to change.
"""

import re
from pathlib import Path

import numba
import pytest

import isolate_widget


def add_one(number):
    return number + 1


def test_only_the_compiler_imports_numba():
    importers = [
        path.name
        for path in Path(isolate_widget.__file__).parent.rglob("*.py")
        if re.search(r"^\s*(from|import) numba", path.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    assert importers == ["compiler.py"]


def test_numba_still_has_its_global_compiler_lock():
    from numba.core.compiler_lock import global_compiler_lock

    with global_compiler_lock, global_compiler_lock:
        assert global_compiler_lock.is_locked()


def test_numba_still_keeps_an_arrays_data_pointer_in_the_same_field():
    from numba.core.datamodel import default_manager

    from isolate_widget.engine.jit.compiler import ARRAY_DATA_FIELD, BUFFER

    assert default_manager[BUFFER].get_field_position("data") == ARRAY_DATA_FIELD


def test_numba_still_has_a_dummy_value_for_a_function_that_returns_nothing():
    from numba.core.base import BaseContext

    assert callable(BaseContext.get_dummy_value)


@pytest.mark.parametrize("option", ["forceinline", "no_cpython_wrapper", "no_cfunc_wrapper"])
def test_numba_still_takes_the_option(option):
    numba.njit(add_one, **{option: True}).compile("int64(int64)")


def test_numba_still_caches_in_the_folder_that_was_set_when_caching_was_enabled(
    tmp_path, monkeypatch
):
    function = numba.njit(add_one)
    with monkeypatch.context() as patch:
        patch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
        function.enable_caching()
    function.compile("int64(int64)")
    function.disable_compile()
    assert sorted(path.suffix for path in tmp_path.glob("*/*")) == [".nbc", ".nbi"]


def test_llvmlite_still_names_the_processor():
    """`CodeCache.name_for` tells builds apart by these."""
    from llvmlite import binding

    assert isinstance(binding.get_host_cpu_name(), str)
    assert isinstance(binding.get_host_cpu_features().flatten(), str)
