"""Talk to the REPL through a pseudo-terminal."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
from pathlib import Path

PATIENCE_SECONDS = 60
PROMPT = "st> "
CTRL_C, CTRL_D, CTRL_R, UP = "\x03", "\x04", "\x12", "\x1b[A"


class Session:
    """A REPL with a terminal of its own, whose home is the folder."""

    def __init__(self, command: list[str], folder: Path, **environment: str) -> None:
        self.terminal, self.theirs = pty.openpty()
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 200, 0, 0))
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
        self.wait_for(PROMPT)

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
        return self.process.wait(PATIENCE_SECONDS)

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)
        os.close(self.theirs)
