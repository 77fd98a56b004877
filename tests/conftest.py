"""Settings and built modules for the whole suite."""

import fcntl
import os
import subprocess
import sys
import sysconfig
from pathlib import Path

import flatbind
import pytest
from hypothesis import HealthCheck, settings

from fuzz.modules import import_file

from .support import tool

# Property tests are seeded, so a run repeats; `--hypothesis-profile=long` searches.
_COMMON = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=40, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=2000, derandomize=False, **_COMMON)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def modules_folder(tmp_path_factory):
    """One folder for the whole run, which xdist's workers share."""
    own = tmp_path_factory.getbasetemp()
    folder = (own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "modules"
    folder.mkdir(exist_ok=True)
    return folder


@pytest.fixture(scope="session")
def module_for(modules_folder):
    """Gives a schema's module, "plain" or "compiled". Each is built once."""

    def module_for(schema, build):
        path = modules_folder / f"{Path(schema).stem}_{build}.py"
        suffix = (
            sysconfig.get_config_var("EXT_SUFFIX") if build == "compiled" else ".py"
        )
        with path.with_suffix(".lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            if not path.exists():
                path.write_text(flatbind.generate(schema), encoding="utf-8")
            if not path.with_suffix(suffix).exists():
                tool("cc")
                command = [sys.executable, "-m", "flatbind", "compile", path]
                subprocess.run(command, env={**os.environ, "CFLAGS": "-O0"}, check=True)
        return sys.modules.get(path.stem) or import_file(path.with_suffix(suffix))

    return module_for
