"""The engine process, `exactmc serve`, and the pipe to it."""

from __future__ import annotations

import json
import logging
import os
import shutil
import subprocess
import threading
import weakref
from typing import Any, Callable

Message = dict[str, Any]
log = logging.getLogger("exactmc")


class Error(Exception):
    """Bad input, or an engine that is missing or has ended. The text is the engine's own report."""


class LimitError(Error):
    """A limit was reached, or a question was left undecided."""


def program() -> str:
    name = os.environ.get("EXACTMC") or "exactmc"
    found = shutil.which(name)
    if not found:
        raise Error(f"the command {name} was not found. To install it, run "
                    "`./bootstrap run && make -C build install` in exactmc's source folder; "
                    "or set EXACTMC to the path of one that is built.")
    return found


def _end(process: subprocess.Popen[bytes], parent: int) -> None:
    """A forked child only lets go of its parent's engine."""
    if os.getpid() == parent:
        process.kill()
        process.wait()
    else:
        process.returncode = 0
    for pipe in (process.stdin, process.stdout):
        getattr(pipe, "raw").close()  # past the buffer, whose lock a thread may hold


def _folder() -> str | None:
    try:
        return os.getcwd()
    except FileNotFoundError:
        return None


class Engine:
    """One process. It ends when neither a thread nor a handle refers to it."""

    def __init__(self) -> None:
        # In a session of its own, it does not hear a Ctrl-C at an idle prompt.
        process = subprocess.Popen([program(), "serve", *_options], stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, start_new_session=True)
        assert process.stdin and process.stdout
        self.process, self.requests, self.replies = process, process.stdin, process.stdout
        self.end = weakref.finalize(self, _end, process, os.getpid())
        self.folder = _folder()
        self.lock = threading.RLock()
        self.freed: list[int] = []
        _engines.add(self)

    def is_running(self) -> bool:
        return self.end.alive and self.process.poll() is None

    def follow_folder(self) -> None:
        if (folder := _folder()) not in (None, self.folder):
            outcome(self.exchange({"folder": folder}, dict))
            self.folder = folder

    def exchange(self, message: Message, decode: Callable[[Message], Any]) -> Message:
        """Sends a line and reads one. If that is interrupted, the engine is ended."""
        line = json.dumps(message, separators=(",", ":"), check_circular=False).encode() + b"\n"
        try:
            if self.freed:
                freed = [self.freed.pop() for _ in range(len(self.freed))]
                line = b'{"free":%s}\n' % json.dumps(freed).encode() + line
            try:
                self.requests.write(line)
                self.requests.flush()
            except BrokenPipeError:
                pass  # its last words may still be there to read
            answer = self.replies.readline()
            if not answer.endswith(b"\n"):
                raise Error(f"the engine ended, with status {self.process.wait()}")
            reply: Message = json.loads(answer, object_hook=decode)
        except BaseException:
            self.end()
            raise
        if reply.get("ended"):
            self.end()
        return reply


class _Local(threading.local):
    own: Engine | None = None
    calling: Engine | None = None  # the one that waits for a function that this thread is running


_options: list[str] = []
_engines: weakref.WeakSet[Engine] = weakref.WeakSet()
local = _Local()


def current() -> Engine:
    if local.calling and local.calling.is_running():
        return local.calling
    if not (local.own and local.own.is_running()):
        local.own = Engine()
    return local.own


def _end_all() -> None:
    for engine in list(_engines):
        engine.end()


def restart(**options: object) -> None:
    """Ends the engines. Later ones get the command's options, such as timeout=10, max_memory="2G".
    """
    given = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    trial = subprocess.run([program(), "serve", *given], input="", capture_output=True, text=True)
    if trial.returncode:
        raise Error(trial.stderr.strip())
    _end_all()
    _options[:] = given


def outcome(reply: Message) -> Message:
    """Raises the reply's error, or logs its notes."""
    if "error" in reply:
        kind = LimitError if reply["status"] == 3 else Error
        raise kind(reply["report"].removeprefix("exactmc: error: ").rstrip())
    for note in reply.get("notes", ()):
        log.warning("note: %s", note)
    return reply


os.register_at_fork(after_in_child=_end_all)
