"""Runs the examples in the README and the manual, each page in a folder of its own.

A fence with `title="path"` is written to that file. `python` and `pycon` blocks share
a namespace. In a `console` block each `$` line runs in bash and must print the lines
below it, where `...` matches anything; `status=N` is the last command's exit status.
`skip` opts out. `<!-- shared PATH as NAME -->` copies a public test file into the
folder, and `<!-- repository PATH as NAME -->` one of ours.
"""

import doctest
import importlib
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from pathlib import Path
from types import ModuleType

import pytest

from tests.project.support import environment
from tests.support import REPOSITORY, shared

PAGES = sorted(
    path.relative_to(REPOSITORY).as_posix()
    for pattern in ("*.md", "docs/**/*.md", "examples/**/README.md")
    for path in REPOSITORY.glob(pattern)
)
STEP = re.compile(
    r"^<!-- (?P<origin>shared|repository) (?P<path>\S+) as (?P<name>\S+) -->$"
    r"|^(?P<fence> *```+)(?P<info>[^\n]*)\n(?P<body>.*?)^(?P=fence)$",
    re.MULTILINE | re.DOTALL,
)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def copy_in(origin, path, name):
    source = shared(path) if origin == "shared" else REPOSITORY / path
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, name, dirs_exist_ok=True)
    else:
        shutil.copyfile(source, name)


def matches(expected, actual):
    pieces = [re.escape(" ".join(piece.split())) for piece in expected.split("...")]
    return re.fullmatch(".*".join(pieces), " ".join(actual.split()))


def run_console(body, last_status, where):
    before, *commands = re.split(r"^\$ ((?:.*\\\n)*.*)\n", body, flags=re.MULTILINE)
    assert not before, f"{where}: a console block starts with a command"
    steps = list(zip(commands[::2], commands[1::2], strict=True))
    for number, (command, expected) in enumerate(steps, 1):
        result = subprocess.run(
            ["bash", "-c", command],
            env=environment(),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            check=False,
        )
        story = f"{where}: {command}\n{result.stdout}"
        assert matches(expected, result.stdout), story
        assert result.returncode == (last_status if number == len(steps) else 0), story


def run_block(info, body, namespace, page, line):
    language, *words = shlex.split(info) or [""]
    options = dict(word.partition("=")[::2] for word in words)
    importlib.invalidate_caches()
    if "skip" in options:
        return
    if "title" in options:
        path = Path(options["title"])
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(body, "utf-8")
    elif language == "python":
        exec(compile("\n" * line + body, page, "exec"), namespace)  # noqa: S102
    elif language == "pycon":
        test = doctest.DocTestParser().get_doctest(body, {}, page, page, line)
        test.globs = namespace
        report = []
        runner = doctest.DocTestRunner(verbose=False, optionflags=FLAGS)
        result = runner.run(test, out=report.append, clear_globs=False)
        assert not result.failed, "".join(report)
    elif language == "console":
        run_console(body, int(options.get("status", 0)), f"{page}:{line}")


def run_page(text, page, namespace):
    for step in STEP.finditer(text):
        if step["origin"]:
            copy_in(step["origin"], step["path"], step["name"])
        else:
            line = text.count("\n", 0, step.start("body"))
            body = textwrap.dedent(step["body"])
            run_block(step["info"], body, namespace, page, line)


@pytest.fixture
def namespace(tmp_path, monkeypatch):
    """A page's globals. Its folder is current, and its imports are then forgotten."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "page", ModuleType("page"))
    before = set(sys.modules)
    yield vars(sys.modules["page"])
    local = {path.stem for path in tmp_path.iterdir()}
    for name in set(sys.modules) - before:
        if name.partition(".")[0] in local:
            del sys.modules[name]


@pytest.mark.parametrize("page", PAGES)
def test_examples_run(page, namespace):
    path = REPOSITORY / page
    run_page(path.read_text("utf-8"), str(path), namespace)


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    path = REPOSITORY / page
    prose = re.sub(r"`[^`\n]*`", "", STEP.sub("", path.read_text("utf-8")))
    links = re.findall(r"\]\(([^)#:]+)(?:#[^)]*)?\)", prose)
    assert [link for link in links if not (path.parent / link).exists()] == []


@pytest.mark.parametrize(
    "block",
    [
        "python\nassert 1 == 2",
        "pycon\n>>> 1 + 1\n3",
        "console\n$ echo one\ntwo",
        "console\n$ echo unannounced",
        "console\n$ false",
        "console status=1\n$ true",
    ],
)
def test_a_wrong_example_fails(block, namespace):
    with pytest.raises(AssertionError):
        run_page(f"```{block}\n```\n", "page.md", namespace)
