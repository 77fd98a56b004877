"""A compiled module gives the very results and messages of the plain one."""

import pytest

from fuzz.modules import FIXTURES
from fuzz.mutation import damaged_binaries

from .test_records import DATA


def outcome(module, root, data):
    try:
        value = getattr(module, root).create(data)
        return repr(value), value.encode_text(), value.encode(drop_unknown=True)
    except (module.DecodeError, module.EncodeError) as error:
        return str(error)


@pytest.mark.parametrize("wrap", [bytes, bytearray])
@pytest.mark.parametrize(
    ("name", "root"), [("zoo.fbs", "Zoo"), ("parcel.layout", "Parcel")]
)
def test_on_damaged_data(module_for, sample_text, name, root, wrap):
    plain, compiled = (
        module_for(FIXTURES / name, build) for build in ("plain", "compiled")
    )
    assert not compiled.__file__.endswith(".py")
    whole = plain.Zoo.create_text(sample_text).encode() if root == "Zoo" else DATA
    for data in map(wrap, damaged_binaries(whole, 600, seed=1)):
        assert outcome(compiled, root, data) == outcome(plain, root, data)
