"""Runs flatc, the independent reader and writer, on one schema."""

import subprocess

from ..support import tool


class Flatc:
    def __init__(self, schema, folder, include=()):
        self.folder = folder
        self.start = [tool("flatc"), "--no-warnings", "-o", folder / "flatc"]
        self.start += [part for path in include for part in ("-I", path)]
        self.schema = schema

    def run(self, *arguments):
        """Raises `CalledProcessError`, with flatc's words, where flatc refuses."""
        result = subprocess.run(
            [*self.start, *arguments], capture_output=True, check=False
        )
        if result.returncode:
            error = subprocess.CalledProcessError(result.returncode, "flatc")
            error.add_note((result.stdout + result.stderr).decode(errors="replace"))
            raise error

    def convert(self, data, suffix, *arguments):
        source = self.folder / f"data{suffix}"
        source.write_bytes(data)
        self.run(*arguments, source)
        (output,) = (self.folder / "flatc").iterdir()
        result = output.read_bytes()
        output.unlink()
        return result

    def binary(self, text, *options):
        data = text.encode() if isinstance(text, str) else text
        return self.convert(data, ".json", "-b", *options, self.schema)

    def text(self, data, *options):
        """With absent scalars spelt out, so that equal values give equal text."""
        options = ("--raw-binary", "--strict-json", "--defaults-json", *options)
        return self.convert(data, ".bin", "-t", *options, self.schema, "--").decode()


def assert_agreement(flatc, root, text):
    """flatc and flatbind read `text`, and each other's output, as the same values."""
    theirs = flatc.binary(text)
    value = root.create(theirs)
    assert root.create_text(text) == value
    assert root.view(theirs).decode() == value
    assert root.create(value.encode()) == value
    assert root.create(flatc.binary(value.encode_text(), "--strict-json")) == value
    assert flatc.text(value.encode()) == flatc.text(theirs)
