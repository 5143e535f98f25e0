"""The manual's Python is true. The pages are in the folder that BOARDGRAPH_MANUAL names.

On each page, in order and in one scratch folder: a ```python block is run, as a program of its own
if it names a file; a ```pycon block must print what it shows; and a ```bg FILE or ```text FILE
block is written to that file.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGES = [
    page
    for page in sorted(Path(os.environ["BOARDGRAPH_MANUAL"]).resolve().glob("*.md"))
    if re.search(r"^```py", page.read_text(), re.MULTILINE)
]


def test_the_pages_are_found() -> None:
    assert {"python.md", "learning.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_do_what_they_show(
    page: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.chdir(tmp_path)
    names: dict[str, object] = {}
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
    blocks = re.findall(r"^```(\w+) ?([^\n]*)\n(.*?)^```", page.read_text(), re.M | re.S)
    for language, file, text in blocks:
        if language in ("bg", "text") and file:
            Path(file).write_text(text)
        elif language == "python" and file:
            Path(file).write_text(text)
            subprocess.run([sys.executable, file], check=True)
        elif language == "python":
            exec(text, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not runner.run(test, clear_globs=False).failed
            names.update(test.globs)
