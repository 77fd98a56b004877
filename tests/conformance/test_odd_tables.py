"""Tables at the extremes, which the fixture schema is too ordinary to hold."""

import tracemalloc

import flatbind
import pytest


@pytest.fixture
def load(tmp_path):
    def load(schema):
        (tmp_path / "odd.fbs").write_text(schema)
        return flatbind.load_schema(tmp_path / "odd.fbs")

    return load


def test_a_table_that_holds_only_an_unseen_copy_of_itself(load):
    module = load('attribute "flatbind_unseen"; table T { t: T (flatbind_unseen); }')
    assert module.T.create(module.T().encode()) == module.T()


def test_many_sparse_forms_of_a_wide_table_take_little_memory(load):
    fields = " ".join(f"f{index}: int;" for index in range(300))
    module = load(f"table Wide {{ {fields} }} table All {{ rows: [Wide]; }}")
    rows = [
        module.Wide(**{f"f{bit}": 1 for bit in range(11) if bits >> bit & 1})
        for bits in range(2048)
    ]
    tracemalloc.start()
    try:
        data = module.All(rows=rows).encode()
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 10 << 20
    assert module.All.create(data).rows == rows


def test_a_subclass_reaches_the_hooks_of_its_other_bases(load):
    class Tagged:
        def __init_subclass__(cls, tag):
            cls.tag = tag

    class Mine(load("table T {}").T, Tagged, tag=3):
        pass

    assert Mine.tag == 3
