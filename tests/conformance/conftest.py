import flatbind
import pytest

from fuzz.modules import FIXTURES


@pytest.fixture(scope="session")
def zoo():
    return flatbind.load_schema(FIXTURES / "zoo.fbs")
