"""The generated modules under test, in each way that they can be built."""

import pytest

from fuzz.modules import FIXTURES


@pytest.fixture(scope="session", params=["plain", "compiled"])
def zoo(request, module_for):
    return module_for(FIXTURES / "zoo.fbs", request.param)


@pytest.fixture(scope="session")
def armnn(module_for):
    """Only plain: it has no feature that the zoo lacks, and is slow to compile."""
    return module_for("armnn", "plain")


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
