import sys

import pytest
from flatbind import __version__
from flatbind.cli import main

from tests.project.support import run


def test_the_script_and_the_module_give_the_version():
    assert run("flatbind", "--version") == f"flatbind {__version__}\n"
    assert run(sys.executable, "-m", "flatbind", "--version") == (
        f"flatbind {__version__}\n"
    )


@pytest.mark.parametrize("command", main.list_commands(None))
def test_every_command_has_help_with_an_example(flatbind, command):
    assert f"\n  {command} " in flatbind("--help").output
    examples = flatbind(f"{command} --help").output.partition("Example")[2]
    assert f"flatbind {command} " in examples


def test_an_unknown_command_is_wrong_usage(flatbind):
    assert "No such command 'options'" in flatbind("options", 2).stderr
