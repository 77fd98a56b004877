import shlex

import pytest
from click.testing import CliRunner
from flatbind.cli import main


@pytest.fixture
def flatbind(tmp_path, monkeypatch):
    """Runs a command line in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **options):
        result = CliRunner().invoke(
            main, shlex.split(line), catch_exceptions=False, **options
        )
        assert result.exit_code == status, result.output
        return result

    return run
