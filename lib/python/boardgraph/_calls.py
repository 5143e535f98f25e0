"""Checking arguments, and making long calls that answer Ctrl-C."""

from __future__ import annotations

import difflib
import os
import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from .errors import ArgumentError, InputError

T = TypeVar("T")


def expect(value: object, wanted: type[T]) -> T:
    if not isinstance(value, wanted):
        raise TypeError(f"expected a {wanted.__name__}, not {type(value).__name__}")
    return value


def find_name(names: Sequence[str], name: str, what: str) -> int:
    if expect(name, str) in names:
        return names.index(name)
    near = difflib.get_close_matches(name, names, n=1)
    hint = f"; did you mean '{near[0]}'?" if near else ""
    raise InputError(f"there is no {what} '{name}'{hint}")


def check_positive(**limits: float | None) -> None:
    """The library takes 0 for a default, which here is None."""
    for name, value in limits.items():
        if value is not None and not value > 0:
            raise ArgumentError(f"{name} must be above 0, not {value}")


def anchored(name: str) -> str:
    """The name of a game or a board, made to mean the same from any working directory."""
    if os.path.isfile(name):
        return os.path.abspath(name)
    return "+".join(
        os.path.abspath(part) if os.path.isfile(part.rsplit(":", 1)[0]) else part
        for part in name.split("+")
    )


def interruptibly(call: Callable[[bytearray], T]) -> T:
    """Make a call that releases the GIL, and that may heed a flag which tells it to stop.

    Only the main thread hears of signals, so that waits while another makes the call. One that
    does not heed the flag is left to finish by itself.
    """
    stop = bytearray(1)
    if threading.current_thread() is not threading.main_thread():
        return call(stop)
    results: list[T] = []
    errors: list[BaseException] = []
    running = threading.Lock()

    def work() -> None:
        try:
            results.append(call(stop))
        except BaseException as error:
            errors.append(error)
        finally:
            running.release()

    running.acquire()
    try:
        threading.Thread(target=work, name="boardgraph", daemon=True).start()
        while not running.acquire(timeout=0.1):
            pass
    except BaseException:
        stop[0] = 1
        running.acquire(timeout=0.5)
        raise
    if errors:
        raise errors.pop()
    return results[0]
