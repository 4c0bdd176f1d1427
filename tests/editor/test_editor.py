#!/usr/bin/env python3
"""Talk to the language server, directly and through Neovim: test_editor.py TENURE [TEST...]"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlparse

from client import Client, place_of

TENURE = Path(sys.argv.pop(1)).resolve()

ACCOUNT = """Object subclass: Account [
    | balance |
    <comment: 'Money that is kept.'>
    deposit: amount [
        "Adds to the balance."
        balance := balance + amount
    ]
    move: amount to: other [ other deposit: amount ]
]
Object subclass: Scale [ | balance | tare [ balance := 0 ] ]
'ran' asFileReference contents: 'the code'.
"""
MAIN = "'😀😀' size prntNl. Account new deposit: 3.\r\n#(1 2) inject: 0 into: [:sum :each | sum + each].\r\n"


def text_at(location: Any) -> tuple[str, int, str]:
    """The file's name, the line's number and the text that a location covers."""
    path = Path(unquote(urlparse(location["uri"]).path))
    start, end = location["range"]["start"], location["range"]["end"]
    units = path.read_text(encoding="utf-8").split("\n")[start["line"]].encode("utf-16-le")
    return path.name, start["line"] + 1, units[2 * start["character"]:2 * end["character"]].decode("utf-16-le")


class EditorTest(unittest.TestCase):
    def setUp(self) -> None:
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.root = self.home / "my prôject"
        (self.root / "lib").mkdir(parents=True)
        (self.root / "lib/Account.st").write_text(ACCOUNT, encoding="utf-8")
        (self.root / "main.st").write_bytes(MAIN.encode())
        (self.root / "dangling.st").symlink_to("nowhere")
        self.client = Client(TENURE, self.root, self.home / "cache")
        self.addCleanup(self.client.stop)

    def tearDown(self) -> None:
        self.assertFalse((self.root / "ran").exists())

    def at(self, topic: str, marker: str, **more: Any) -> Any:
        name, text = ("main.st", MAIN) if marker in MAIN else ("lib/Account.st", ACCOUNT)
        return self.client.about(topic, name, position=place_of(text, marker, 1), **more)

    def completions(self, text: str) -> list[str]:
        """What is offered at the ‸."""
        self.client.open("new.st", text.replace("‸", ""))
        answer = self.client.about("completion", "new.st", position=place_of(text, "‸"))
        return [item["label"] for item in answer["items"]]

    def test_diagnostics_follow_typing_and_other_files(self) -> None:
        client = self.client
        client.start()
        [found] = client.open("main.st", MAIN)
        self.assertEqual(found["range"], {"start": place_of(MAIN, "prntNl"), "end": place_of(MAIN, ". Account")})
        self.assertEqual(client.change("main.st", "printNl", range=found["range"]), [])
        client.open("lib/Account.st", ACCOUNT.replace("deposit:", "put:"))
        self.assertIn("does not understand #deposit:", client.next_diagnostics("main.st")[0]["message"])
        client.tell("textDocument/didClose", textDocument={"uri": client.uri("lib/Account.st")})
        self.assertEqual(client.next_diagnostics("main.st"), [])
        (self.root / "lib/Account.st").write_text(ACCOUNT.replace("Account", "Acc0unt"), encoding="utf-8")
        client.tell("workspace/didChangeWatchedFiles", changes=[])
        self.assertIn("Account is not defined", client.next_diagnostics("main.st")[0]["message"])

    def test_a_required_path_while_it_is_typed(self) -> None:
        (self.home / "Far.st").write_text("Object subclass: Far [ ]")
        self.client.start()
        self.client.open("new.st", "")
        counts = [len(self.client.change("new.st", f"Smalltalk require: '{path}'. Far new"))
                  for path in ["", "/", "../", "../Fa", "../Far.st"]]
        self.assertEqual(counts, [1, 1, 1, 2, 0])

    def test_definitions(self) -> None:
        self.client.start()
        places = {"deposit: 3": ("Account.st", 4, "deposit:"), "Account new": ("Account.st", 1, "Account"),
                  "each].": ("main.st", 2, "each"), "balance + ": ("Account.st", 2, "balance")}
        for marker, expected in places.items():
            self.assertEqual([text_at(each) for each in self.at("definition", marker)], [expected])
        self.assertEqual([text_at(each)[2] for each in self.at("definition", "into:")], ["inject:"])
        self.assertEqual(text_at(self.at("definition", "Object subclass: Scale")[0])[::2], ("Object.st", "Object"))

    def test_references(self) -> None:
        self.client.start()

        def lines(marker: str, declarations: bool) -> list[tuple[str, int]]:
            found = self.at("references", marker, context={"includeDeclaration": declarations})
            return sorted(text_at(each)[:2] for each in found)

        self.assertEqual(lines("deposit: 3", False), [("Account.st", 8), ("main.st", 1)])
        self.assertEqual(lines("balance + ", True), [("Account.st", 2), ("Account.st", 6), ("Account.st", 6)])
        self.assertEqual(lines("amount ]", True), [("Account.st", 8), ("Account.st", 8)])
        self.assertEqual(lines("Account new", True), [("Account.st", 1), ("main.st", 1)])

    def test_hover(self) -> None:
        self.client.start()
        parts = {"deposit: 3": 'deposit: amount [\n    "Adds to the balance."', "Account new": "Money that is kept.",
                 "inject:": ">>inject:into:", "balance + ": "an instance variable"}
        for marker, part in parts.items():
            self.assertIn(part, self.at("hover", marker)["contents"]["value"])
        self.assertIsNone(self.at("hover", "Adds to"))

    def test_completion_in_unfinished_code(self) -> None:
        self.client.start()
        self.assertEqual(self.completions("'😀' size. Account new ‸")[:2], ["deposit:", "move:to:"])
        self.assertEqual(self.completions("Account extend [ a: amount [ (self move: amount ‸")[0], "to:")
        self.assertEqual(self.completions("Account extend [\n    a: bag [ [:bar | ba‸\n    b [ ]\n]")[:3],
                         ["bar", "bag", "balance"])
        self.assertEqual(self.completions("[| it | it := Account new. it dep‸ ]")[0], "deposit:")
        self.assertIn("OrderedCollection", self.completions("x := orderedc‸"))
        self.assertEqual(self.completions("'Acc‸'. \"Acc\""), [])

    def test_completion_has_places_for_arguments(self) -> None:
        self.client.start({"textDocument": {"completion": {"completionItem": {"snippetSupport": True}}}})
        self.client.open("new.st", "Account new mov")
        [item] = self.client.about("completion", "new.st", position={"line": 0, "character": 15})["items"]
        self.assertEqual((item["textEdit"]["newText"], item["textEdit"]["range"]["start"]["character"]),
                         ("move: $1 to: $2", 12))

    def test_symbols(self) -> None:
        self.client.start()
        classes = self.client.about("documentSymbol", "lib/Account.st")
        self.assertEqual({each["name"]: [child["name"] for child in each["children"]] for each in classes},
                         {"Account": ["balance", "deposit:", "move:to:"], "Scale": ["balance", "tare"]})
        self.assertEqual(text_at(self.client.ask("workspace/symbol", query="depos")[0]["location"]),
                         ("Account.st", 4, "deposit:"))
        self.assertEqual(self.client.ask("workspace/symbol", query="orderedcln")[0]["name"], "OrderedCollection")

    def test_colours(self) -> None:
        types = self.client.start()["semanticTokensProvider"]["legend"]["tokenTypes"]
        self.client.open("new.st", "'😀' , Account name. \"a\nb\" [:x | x]")
        data = self.client.about("semanticTokens/full", "new.st")["data"]
        self.assertEqual([(*data[i:i + 3], types[data[i + 3]]) for i in range(0, len(data), 5)], [
            (0, 0, 4, "string"), (0, 5, 1, "method"), (0, 2, 7, "class"), (0, 8, 4, "method"), (0, 6, 2, "comment"),
            (1, 0, 2, "comment"), (0, 5, 1, "parameter"), (0, 4, 1, "parameter")])

    def test_bad_messages_are_answered_and_survived(self) -> None:
        client = self.client
        self.assertEqual(client.ask("workspace/symbol", query="")["code"], -32002)
        client.start()
        client.write(b"{oops")
        self.assertEqual(client.read()["error"]["code"], -32700)
        self.assertEqual(client.ask("no/such")["code"], -32601)
        self.assertEqual(client.ask("textDocument/hover")["code"], -32602)
        self.assertIsNone(client.about("hover", "main.st", position={"line": 99, "character": 99}))
        self.assertIsNone(client.ask("shutdown"))
        client.tell("exit")
        self.assertEqual(client.server.wait(), 0)

    @unittest.skipUnless(shutil.which("nvim"), "Neovim is not installed")
    def test_neovim(self) -> None:
        script = Path(__file__).resolve().with_name("neovim.lua")
        run = subprocess.run(["nvim", "--headless", "--clean", "-n", "-c", f"luafile {script}", "-c", "cquit"],
                             env={"HOME": str(self.home), "TENURE": str(TENURE), "PATH": os.environ["PATH"]},
                             cwd=self.root, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True, check=True)
        self.assertEqual(run.stdout.splitlines(),
                         ["prntNl nothing implements #prntNl; did you mean #printNl?", "Account.st 4", "deposit:"])


if __name__ == "__main__":
    unittest.main()
