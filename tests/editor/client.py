"""As much of an editor as it takes to talk to `tenure --lsp`."""

import json
import subprocess
from pathlib import Path
from typing import Any


def place_of(text: str, marker: str, offset: int = 0) -> dict[str, int]:
    """The protocol's position for that many characters into the first occurrence of the marker."""
    before = text[:text.index(marker) + offset].split("\n")
    return {"line": len(before) - 1, "character": len(before[-1].encode("utf-16-le")) // 2}


class Client:
    def __init__(self, tenure: Path, root: Path, cache: Path) -> None:
        self.root = root
        self.count = 0
        self.diagnostics: dict[str, Any] = {}
        self.server = subprocess.Popen([tenure, "--lsp"], cwd=root, env={"XDG_CACHE_HOME": str(cache)},
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def start(self, capabilities: Any = None) -> Any:
        answer = self.ask("initialize", rootUri=self.root.as_uri(), capabilities=capabilities or {})
        self.tell("initialized")
        return answer["capabilities"]

    def stop(self) -> int:
        self.server.communicate()
        return self.server.returncode

    def write(self, body: bytes) -> None:
        assert self.server.stdin
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()

    def read(self) -> Any:
        assert self.server.stdout
        length = int(self.server.stdout.readline().removeprefix(b"Content-Length:"))
        message = json.loads(self.server.stdout.read(length + 2))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        return message

    def tell(self, method: str, **parameters: Any) -> None:
        self.write(json.dumps({"jsonrpc": "2.0", "method": method, "params": parameters}).encode())

    def ask(self, method: str, **parameters: Any) -> Any:
        """The result, or else the error."""
        self.count += 1
        self.write(json.dumps({"jsonrpc": "2.0", "id": self.count, "method": method, "params": parameters}).encode())
        while (message := self.read()).get("id") != self.count:
            pass
        return message.get("error") or message["result"]

    def uri(self, name: str) -> str:
        return (self.root / name).as_uri()

    def next_diagnostics(self, name: str) -> Any:
        self.diagnostics.pop(self.uri(name), None)
        while self.uri(name) not in self.diagnostics:
            self.read()
        return self.diagnostics[self.uri(name)]

    def open(self, name: str, text: str) -> Any:
        self.tell("textDocument/didOpen", textDocument={"uri": self.uri(name), "version": 1, "text": text})
        return self.next_diagnostics(name)

    def change(self, name: str, text: str, **more: Any) -> Any:
        self.tell("textDocument/didChange", textDocument={"uri": self.uri(name), "version": 2},
                  contentChanges=[{"text": text, **more}])
        return self.next_diagnostics(name)

    def about(self, topic: str, name: str, **parameters: Any) -> Any:
        return self.ask("textDocument/" + topic, textDocument={"uri": self.uri(name)}, **parameters)
