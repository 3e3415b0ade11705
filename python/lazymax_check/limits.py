"""Limits on the time, the memory and the effects of the user's code.

They guard against accidents. Code that tries to get round them can do so.
"""

from __future__ import annotations

import _thread
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeVar

Result = TypeVar("Result")

MEMORY_BYTES = 2 << 30
TICK_SECONDS = 0.02

# The audit events that reach outside the process, whatever their arguments are.
OUTSIDE_EVENTS = {"socket.connect", "socket.bind", "socket.sendto", "socket.getaddrinfo"}
PROCESS_EVENTS = {"subprocess.Popen", "os.exec", "os.spawn", "os.startfile", "webbrowser.open"}
# The audit events that change files, each with the number of its arguments that are paths.
FILE_EVENTS = {"os.remove": 1, "os.rmdir": 1, "os.mkdir": 1, "os.truncate": 1, "os.rename": 2}


class Stop(BaseException):
    """Ends the user's code. `instrument` sees to it that no `except` of theirs catches it."""


class TimeUp(Stop):
    """The user's code has run for too long."""


class Watchdog:
    """Interrupts the main thread when its time is up. It needs no alarm signal.

    It counts its own ticks and reads no clock, so time in which the process is suspended does not
    count.
    """

    def __init__(self) -> None:
        self.ticks_left = float("inf")
        self.is_started = False
        self.sleep = time.sleep

    def run(self, seconds: float, work: Callable[[], Result]) -> Result:
        """Gives the result of `work`, or raises `TimeUp`."""
        if not self.is_started:
            self.is_started = True
            threading.Thread(target=self.watch, daemon=True).start()
        signal.signal(signal.SIGINT, self.on_interrupt)
        self.ticks_left = seconds / TICK_SECONDS
        try:
            return self.call(work)
        finally:
            self.ticks_left = float("inf")

    def call(self, work: Callable[[], Result]) -> Result:
        """Marks the part of the stack that may be interrupted."""
        return work()

    def watch(self) -> None:
        while True:
            self.sleep(TICK_SECONDS)
            self.ticks_left -= 1
            # It interrupts at every tick, because a library may swallow the first exception.
            if self.ticks_left <= 0:
                _thread.interrupt_main()

    def on_interrupt(self, number: int, frame: FrameType | None) -> None:
        while frame is not None and self.ticks_left <= 0:
            if frame.f_code is Watchdog.call.__code__:
                raise TimeUp
            frame = frame.f_back


within = Watchdog().run


def cap_memory() -> None:
    """After this, the user's code gets a `MemoryError` when it asks for too much."""
    # NumPy would otherwise reserve memory for a thread on each core.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    if sys.platform == "win32":
        import ctypes

        job = ctypes.c_void_p(ctypes.windll.kernel32.CreateJobObjectW(None, None))
        # This is JOBOBJECT_EXTENDED_LIMIT_INFORMATION of 64-bit Windows, as 18 words.
        limits = (ctypes.c_uint64 * 18)()
        limits[2] = 0x100 | 0x2000  # Limit each process's memory, and end them all with this one.
        limits[14] = MEMORY_BYTES
        ctypes.windll.kernel32.SetInformationJobObject(job, 9, limits, ctypes.sizeof(limits))
        ctypes.windll.kernel32.AssignProcessToJobObject(job, ctypes.c_void_p(-1))
    elif sys.platform == "linux":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY or hard > MEMORY_BYTES:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, hard))


def confine_to(folder: str) -> None:
    """Refuses to change files outside `folder`, to use the network and to start programs."""
    inside = os.path.join(os.path.realpath(folder), "")

    def require_inside(path: Any) -> None:
        if isinstance(path, int) or path == os.devnull:
            return
        if not os.path.realpath(os.fsdecode(path)).startswith(inside):
            raise PermissionError(f"lazymax does not let the program change {path}")

    def on_event(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR):
            require_inside(arguments[0])
        elif event in FILE_EVENTS:
            for path in arguments[: FILE_EVENTS[event]]:
                require_inside(path)
        elif event == "shutil.rmtree":
            require_inside(arguments[0])
        elif event in OUTSIDE_EVENTS or event in PROCESS_EVENTS:
            raise PermissionError(f"lazymax does not let the program use {event}")

    sys.addaudithook(on_event)
    # Games clear the screen and pause between moves. Neither should end or delay a demo.
    vars(os)["system"] = lambda command: 0
    vars(time)["sleep"] = lambda seconds: None
