"""Installs flatbind as users do, with its dependencies, and uses it elsewhere."""

import shutil
import sys
import zipfile

import pytest

from tests.project.support import run
from tests.support import REPOSITORY, tool

# One worker runs them all, so the wheel is built once.
pytestmark = pytest.mark.xdist_group("installed")

PACKAGES = {
    "generator": "flatbind",
    "fbs": "flatbind/fbs",
    "generated": "flatbind/formats",
    "templates": "flatbind/templates",
}
LEFTOVERS = shutil.ignore_patterns("__pycache__", "*.so", "*.d")


def commit(folder):
    git = [tool("git"), "-c", "user.name=test", "-c", "user.email=test@example.com"]
    run(*git, "init", "--quiet", cwd=folder)
    run(*git, "add", "--all", cwd=folder)
    run(*git, "commit", "--quiet", "--no-gpg-sign", "--message=Start", cwd=folder)


def install(requirement, folder):
    """Makes a virtual environment, and returns the folder of its programs."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python"]
    run(*pip, "install", "--no-compile", requirement)
    return folder / "bin"


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the working tree, so that uncommitted changes are tested."""
    folder = tmp_path_factory.mktemp("clone")
    for name in PACKAGES:
        shutil.copytree(REPOSITORY / name, folder / name, ignore=LEFTOVERS)
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(REPOSITORY / name, folder)
    commit(folder)
    return folder


@pytest.fixture(scope="module")
def wheel(clone, tmp_path_factory):
    """Built by way of the source distribution, which tests that too."""
    folder = tmp_path_factory.mktemp("dist")
    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, clone)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def scripts(wheel, tmp_path_factory):
    return install(wheel, tmp_path_factory.mktemp("venv"))


@pytest.fixture
def downstream(tmp_path):
    example = REPOSITORY / "examples" / "downstream"
    return shutil.copytree(example, tmp_path / "my project", ignore=LEFTOVERS)


def add_unit(project, name):
    units = project / "schemas" / "common" / "units.fbs"
    units.write_text(units.read_text().replace(" }", f", {name} }}"))


def test_the_wheel_holds_every_source_file(clone, wheel):
    expected = {
        f"{package}/{path.relative_to(clone / folder).as_posix()}"
        for folder, package in PACKAGES.items()
        for path in (clone / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        found = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert found == expected


def test_vendored_formats_live_side_by_side(scripts, tmp_path):
    names = sorted(path.stem for path in REPOSITORY.glob("generated/[!_]*.py"))
    command = ["flatbind", "generate", *names, "-o", "third_party/"]
    run(*command, cwd=tmp_path, scripts=scripts)
    code = (
        f"from third_party import {', '.join(names)};"
        "graph = armnn.SerializedGraph(inputIds=[3]).encode();"
        "model = rknn.Model(compiler='mine').encode();"
        "print(armnn.SerializedGraph.create(graph).inputIds[0],"
        " rknn.Model.create(model).compiler)"
    )
    assert run(sys.executable, "-S", "-c", code, cwd=tmp_path) == "3 mine\n"


def test_a_downstream_project_regenerates_and_checks(scripts, downstream):
    def make(target, status=0):
        return run("make", target, cwd=downstream, scripts=scripts, status=status)

    (downstream / "station" / "weather.py").unlink()
    assert "station/weather.py is missing" in make("check", 2)
    assert "air: 21.5 Celsius" in make("run")
    make("check")
    assert "flatbind generate" not in make("generate")

    add_unit(downstream, "Percent")
    assert "+    Percent = 2" in make("check", 2)
    assert "wrote station/weather.py" in make("generate")
    assert "is up to date" in make("check")


def test_an_install_from_git_generates(clone, downstream, tmp_path):
    scripts = install(f"git+{clone.as_uri()}", tmp_path / "venv")
    add_unit(downstream, "Percent")
    output = run("flatbind", "generate", cwd=downstream, scripts=scripts)
    assert output == "wrote station/weather.py\n"


def test_the_hooks_run_from_a_local_clone(clone, downstream, tmp_path):
    def hook(name, status):
        home = str(tmp_path / "cache")
        command = ["pre-commit", "run", name, "--all-files"]
        return run(*command, cwd=downstream, status=status, PRE_COMMIT_HOME=home)

    revision = run("git", "rev-parse", "HEAD", cwd=clone).strip()
    (downstream / ".pre-commit-config.yaml").write_text(
        f"repos:\n- repo: {clone}\n  rev: '{revision}'\n"
        "  hooks: [{id: flatbind-check}, {id: flatbind-generate}]\n"
    )
    commit(downstream)
    add_unit(downstream, "Percent")
    assert "+    Percent = 2" in hook("flatbind-check", 1)
    assert "files were modified by this hook" in hook("flatbind-generate", 1)
    assert "Passed" in hook("flatbind-check", 0)
