#!/usr/bin/env python3
"""Check the reports that the command line asks for, the heap's in headless Chromium: test_report.py TENURE"""

import json
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any
from urllib.parse import unquote

HERE = Path(__file__).resolve().parent
TENURE = str(Path(sys.argv.pop(1)).resolve())
MARKUP = '</script><img src=x onerror="document.title=1"><!--<b>&amp;\\€'
CHROMIUM = ["chromium", "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
            "--disable-background-networking", "--disable-component-update"]


class ReportTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def tenure(self, *words: str, status: int = 0) -> subprocess.CompletedProcess[str]:
        result = subprocess.run([TENURE, *words], cwd=self.folder, capture_output=True, encoding="utf-8", check=False,
                                stdin=subprocess.DEVNULL)
        self.assertEqual(result.returncode, status, result.stderr)
        return result

    def visit(self, page: Path) -> Any:
        with page.open("a", encoding="utf-8") as out:
            out.write(f"<script>{(HERE / 'visit.js').read_text(encoding='utf-8')}</script>")
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = [*CHROMIUM, *as_root, f"--user-data-dir={self.folder / 'profile'}", "--dump-dom", page.as_uri()]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, timeout=120)
        seen = re.search(r"<body[^>]*>seen:(.*?):", result.stdout)
        assert seen, result.stderr
        return json.loads(unquote(seen[1]))

    def test_the_page_after_running_out_of_memory(self) -> None:
        self.tenure("--max-heap", "32M", "--heap-report", "heap.html", str(HERE / "markup.st"), status=1)
        seen = self.visit(self.folder / "heap.html")

        self.assertRegex(seen["headline"], r"^markup.st ran out of memory: an OrderedCollection holds [89]\d% ")
        self.assertEqual(seen["path"],
                         ["the main process in [] in top level.held", f"a Dictionary['{MARKUP[:57]}...']"])
        self.assertIn(MARKUP, " ".join(seen["findings"]))
        self.assertIn("Most of it was made at markup.st:3.", " ".join(seen["findings"]))
        self.assertEqual(seen["sites"][:2], ["markup.st:3", "ByteArray"])
        self.assertEqual(seen["injected"], 0)
        self.assertIn("Collect everything", seen["decisions"])

        self.assertEqual([points > 5 for points in seen["curves"]], [True] * 3)
        self.assertGreater(seen["pauses"], 5)
        self.assertGreater(seen["chunks"], 0)
        self.assertGreater(seen["mapColours"], 2)
        self.assertFalse(seen["hasNaN"])

        def instances(rows: list[list[str]]) -> list[int]:
            return [int(row[2].replace(",", "")) for row in rows]

        self.assertEqual([row[0] for row in seen["bySize"][:2]], ["ByteArray", MARKUP])
        self.assertEqual(instances(seen["byInstances"]), sorted(instances(seen["bySize"]), reverse=True))
        self.assertEqual(instances(seen["reversed"]), sorted(instances(seen["bySize"])))
        self.assertEqual([row[0] for row in seen["byName"][:2]], [MARKUP, "Array"])
        self.assertEqual([row[0] for row in seen["found"]], ["OrderedCollection"])
        [[name, _, count, _, growth, _]] = seen["mine"]
        self.assertEqual((name, growth), (MARKUP, "+" + count))

    def test_a_report_is_written_at_exit_and_on_request(self) -> None:
        self.tenure("--heap-report", "exit.html", "-e", "HeapReport writeTo: 'asked.html'. Smalltalk exit: 3", status=3)
        for name, has_growth in ("exit.html", "true"), ("asked.html", "false"):
            self.assertIn(f'"hasGrowth":{has_growth}', (self.folder / name).read_text(encoding="utf-8"))

    def test_a_bad_name_is_refused_before_the_run(self) -> None:
        self.assertIn("ends in .html", self.tenure("--heap-report", "script.st", status=2).stderr)
        result = self.tenure("--heap-report", "absent/heap.html", "-p", "1", status=1)
        self.assertEqual((result.stdout, "no folder" in result.stderr), ("", True))

    def test_an_image_forgets_the_reports(self) -> None:
        self.tenure("--heap-report", "heap.html", "--profile", "-e", "Smalltalk snapshot: 'saved.image'")
        (self.folder / "heap.html").unlink()
        self.assertEqual(self.tenure("-i", "saved.image", "-e", "1").stderr, "")
        self.assertFalse((self.folder / "heap.html").exists())

    def test_the_profile(self) -> None:
        code = "Integer extend [ fib [ ^self < 2 ifTrue: [1] ifFalse: [(self - 1) fib + (self - 2) fib] ] ]. 36 fib"
        result = self.tenure("--profile-stacks", "run.folded", "-e", code)
        self.assertRegex(result.stderr, r"Method\n.*%.* Integer>>fib\n")
        self.assertRegex((self.folder / "run.folded").read_text(),
                         r"(?m)^top level \(command line:1\);Integer>>fib \d+$")

    def test_the_profile_of_allocations(self) -> None:
        code = "kept := (1 to: 100) collect: [:each | ByteArray new: 100000]"
        result = self.tenure("--profile-allocations", "--profile-stacks", "run.folded", "-e", code)
        self.assertRegex(result.stderr, r"Where\n.* 100%  ByteArray at command line:1, in \[\] in top level")
        self.assertRegex((self.folder / "run.folded").read_text(), r"(?m);ByteArray at command line:1 \d{7,8}$")


if __name__ == "__main__":
    unittest.main()
