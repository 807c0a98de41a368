"""Imports WeasyPrint sooner. Every build waits for this."""

import ctypes.util
import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

_SELDOM_USED = ("fontTools.subset", "fontTools.varLib.instancer")
"""They are for variable fonts, and for a system whose HarfBuzz cannot cut a font down."""


class _Deferred(ModuleType):
    """Stands for a module until one of its functions is called."""

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("__"):
            raise AttributeError(name)

        def call(*arguments: Any, **options: Any) -> Any:
            return getattr(importlib.import_module(self.__name__), name)(*arguments, **options)

        return call


def defer_font_tools() -> None:
    """This imports WeasyPrint."""
    deferred = {name: _Deferred(name) for name in _SELDOM_USED if name not in sys.modules}
    sys.modules.update(deferred)
    try:
        importlib.import_module("weasyprint")
    finally:
        for name in deferred:
            del sys.modules[name]


def skip_library_searches() -> None:
    """WeasyPrint tries Windows' names for its libraries first, and Python starts a compiler to look for each.

    On Linux the right name follows, and needs no search. Conda's Python finds its own libraries that way.
    """
    if sys.platform == "linux" and not Path(sys.base_prefix, "conda-meta").exists():
        ctypes.util.find_library = lambda name: None
