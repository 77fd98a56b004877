"""The generated modules under test, in each way that they can be built."""

import flatbind
import pytest

from fuzz.modules import FIXTURES, import_file

from ..support import REPOSITORY


@pytest.fixture(scope="session", params=["plain"])
def build(request, tmp_path_factory):
    """Turns a name and a module's source into the module."""

    def plain(name, source):
        path = tmp_path_factory.mktemp("plain") / f"{name}_plain.py"
        path.write_text(source, encoding="utf-8")
        return import_file(path)

    return plain


@pytest.fixture(scope="session")
def zoo(build):
    return build("zoo", flatbind.generate(FIXTURES / "zoo.fbs"))


@pytest.fixture(scope="session")
def armnn(build):
    return build("armnn", (REPOSITORY / "generated/armnn.py").read_text("utf-8"))


@pytest.fixture(scope="session")
def sample_text():
    return (FIXTURES / "zoo.json").read_bytes()


@pytest.fixture
def sample(zoo, sample_text):
    """An object that uses every feature."""
    return zoo.Zoo.create_text(sample_text)


@pytest.fixture
def sample_data(sample):
    return sample.encode()
