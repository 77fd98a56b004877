"""python -m fuzz [TARGET...] [--seconds N]"""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

import click
import flatbind  # type: ignore[import-not-found]

from .modules import FIXTURES, REPOSITORY, import_file
from .mutation import damaged_binaries
from .targets import TARGETS
from .verifier import Verifier, compare


@click.command()
@click.argument("targets", nargs=-1, type=click.Choice([*TARGETS, "verifier"]))
@click.option("--seconds", default=60, show_default=True, help="For each target.")
@click.option("--buffers", default=100_000, show_default=True, help="For `verifier`.")
@click.option(
    "--folder",
    type=click.Path(path_type=Path, resolve_path=True),
    default=REPOSITORY / "build" / "fuzz",
    help="Keeps the corpora and any input that fails.  [default: build/fuzz]",
)
def main(targets: tuple[str, ...], seconds: int, buffers: int, folder: Path) -> None:
    """Fuzzes the grammars and the readers with atheris.

    The target `verifier` runs only when named. It compares verdicts on damaged
    buffers with FlatBuffers' C++ verifier, and needs flatc and g++.
    """
    folder.mkdir(parents=True, exist_ok=True)
    source = flatbind.generate(FIXTURES / "zoo.fbs")
    (folder / "zoo.py").write_text(source, encoding="utf-8")
    failed = []
    for name in targets or TARGETS:
        if not (
            _compare(buffers, folder)
            if name == "verifier"
            else _fuzz(name, seconds, folder)
        ):
            failed.append(name)
    if failed:
        raise click.ClickException(
            f"{', '.join(failed)} failed; the inputs are in {folder}"
        )


def _fuzz(name: str, seconds: int, folder: Path) -> bool:
    flags = [
        f"-max_total_time={seconds}",
        "-timeout=60",
        "-max_len=8192",
        "-rss_limit_mb=1024",
    ]
    command = [sys.executable, "-m", "fuzz.worker", name, str(folder), *flags]
    return subprocess.run(command, cwd=REPOSITORY, check=False).returncode == 0


def _compare(count: int, folder: Path) -> bool:
    zoo = import_file(folder / "zoo.py")
    verifier = Verifier(FIXTURES / "zoo.fbs", "zoo::Zoo", folder)
    sample = zoo.Zoo.create_text((FIXTURES / "zoo.json").read_bytes()).encode()
    buffers = list(damaged_binaries(sample, count))
    with tempfile.TemporaryDirectory() as scratch:
        groups = compare(FIXTURES / "zoo.fbs", verifier, buffers, Path(scratch))
    for (ours, theirs), group in sorted(groups.items()):
        click.echo(f"{len(group):7}  C++: {theirs:10}  flatbind: {ours}")
    missed = [
        data
        for (ours, theirs), group in groups.items()
        if ours == "sound" and theirs.startswith("faulty")
        for data in group
    ]
    for number, data in enumerate(missed[:20]):
        (folder / f"verifier-{number}").write_bytes(data)
    return not missed


main()
