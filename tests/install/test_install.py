#!/usr/bin/env python3
"""Install a build in a scratch folder and use it there: test_install.py CMAKE BUILD_FOLDER"""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path


class InstallTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.prefix = Path(scratch.name)
        subprocess.run([sys.argv[1], "--install", sys.argv[2], "--prefix", self.prefix], check=True)

    def tenure(self, *arguments: str) -> str:
        return subprocess.check_output(["bin/tenure", *arguments], cwd=self.prefix, text=True)

    def test_it_is_one_executable_and_its_man_page(self) -> None:
        files = {str(each.relative_to(self.prefix)) for each in self.prefix.rglob("*") if each.is_file()}
        self.assertEqual(files, {"bin/tenure", "share/man/man1/tenure.1"})

    def test_it_holds_no_path_of_the_checkout(self) -> None:
        self.assertFalse(bytes(Path(__file__).parents[2] / "st-sources") in (self.prefix / "bin/tenure").read_bytes())

    def test_it_runs_a_script_and_resumes_its_snapshot(self) -> None:
        (self.prefix / "save.st").write_text("kept := 6 * 7. (Smalltalk snapshot: 'a.image') printNl")
        self.assertEqual(self.tenure("save.st"), "false\n")
        self.assertEqual(self.tenure("-i", "a.image", "-p", "kept"), "true\n42\n")

    def test_the_man_page_has_the_options_of_help(self) -> None:
        page = (self.prefix / "share/man/man1/tenure.1").read_text().replace("\\-", "-").replace("\\fB", "")
        described = " ".join(re.findall(r"^\.TP\n(.*)", page, re.MULTILINE))
        offered = " ".join(re.findall(r"^  (-\S+(?: \[ \S+)?)", self.tenure("--help"), re.MULTILINE))
        option = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")
        self.assertIn("--profile-stacks", option.findall(offered))
        self.assertEqual(set(option.findall(described)), set(option.findall(offered)))


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
