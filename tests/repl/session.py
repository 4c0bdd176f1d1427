"""Talk to the REPL and the debugger through a pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import sys
import tempfile
import termios
import unittest
from pathlib import Path

PATIENCE_SECONDS = int(os.environ.get("PATIENCE_SECONDS", 60))
PROMPT, DEBUG = "st> ", "debug> "
CTRL_C, CTRL_D, CTRL_R, UP = "\x03", "\x04", "\x12", "\x1b[A"


class Session:
    """A command with a terminal of its own, whose home is the folder."""

    def __init__(self, command: list[str], folder: Path, **environment: str) -> None:
        self.terminal, self.theirs = pty.openpty()
        self.resize(200)
        self.unread = b""
        self.process = subprocess.Popen(
            command,
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            cwd=folder,
            env={"PATH": os.defpath, "HOME": str(folder), "TERM": "xterm", "NO_COLOR": "1", **environment},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def resize(self, columns: int) -> None:
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 50, columns, 0, 0))

    def type(self, keys: str) -> None:
        os.write(self.terminal, keys.encode())

    def wait_for(self, text: str) -> str:
        """Answer what came before it."""
        while text.encode() not in self.unread:
            if not select.select([self.terminal], [], [], PATIENCE_SECONDS)[0]:
                raise AssertionError(f"expected {text!r} after {self.unread!r}")
            self.unread += os.read(self.terminal, 4096)
        before, _, self.unread = self.unread.partition(text.encode())
        return before.decode().replace("\r", "").replace("\x1b[?2004h", "")

    def enter(self, keys: str) -> None:
        self.type(keys + "\r")
        self.wait_for("\x1b[?2004l")  # readline has the line

    def ask(self, keys: str, prompt: str = PROMPT) -> str:
        self.enter(keys)
        return self.wait_for(prompt).strip()

    def leave(self) -> int:
        self.type(CTRL_D)
        return self.status()

    def status(self) -> int:
        return self.process.wait(PATIENCE_SECONDS)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)
        os.close(self.theirs)


class TerminalTest(unittest.TestCase):
    """Has a folder to work in. The command is the test program's first argument, and the rest are flags for it."""

    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.tenure = [str(Path(sys.argv[1]).resolve()), *sys.argv[2:]]

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_bytes(text.encode())

    def read(self, name: str) -> str:
        return (self.folder / name).read_bytes().decode()

    def launch(self, command: list[str], **environment: str) -> Session:
        session = Session(command, self.folder, **environment)
        self.addCleanup(session.close)
        return session

    def start(self, *arguments: str, **environment: str) -> Session:
        """A REPL, at its first prompt."""
        session = self.launch([*self.tenure, *arguments], **environment)
        session.wait_for(PROMPT)
        return session
