import inspect
import pickle
import sys

import flatbind
import pytest

from tests.project.support import run


@pytest.fixture
def schema(tmp_path):
    path = tmp_path / "shapes.v1.fbs"
    path.write_text("enum Kind : byte { A, B } table Point { x: int = 1; kind: Kind; }")
    return path


def test_generate_gives_what_the_command_writes(schema, tmp_path):
    run("flatbind", "generate", schema, "-o", tmp_path / "out.py")
    assert flatbind.generate(str(schema)) == (tmp_path / "out.py").read_text()


def test_include_takes_one_folder_or_several(schema, tmp_path):
    user = tmp_path / "elsewhere" / "user.fbs"
    user.parent.mkdir()
    user.write_text(f'include "{schema.name}"; table Line {{ start: Point; }}')
    for include in (tmp_path, str(tmp_path), ["nowhere", tmp_path]):
        assert flatbind.load_schema(user, include).Point().x == 1
    with pytest.raises(flatbind.SchemaError, match="user.fbs:1:9"):
        flatbind.load_schema(user)


def test_a_missing_file_is_a_schema_error(tmp_path):
    with pytest.raises(flatbind.SchemaError, match="no such file"):
        flatbind.generate(tmp_path / "absent.fbs")


def test_a_bundled_format_goes_by_name():
    assert "class SplitterLayer(" in flatbind.generate("armnn")


def test_versions_of_a_schema_live_and_pickle_side_by_side(schema):
    old = flatbind.load_schema(schema)
    assert flatbind.load_schema(schema) is old
    schema.write_text(schema.read_text().replace("= 1", "= 2"))
    new = flatbind.load_schema(schema)
    points = pickle.loads(pickle.dumps([old.Point(), new.Point(kind=new.Kind.B)]))
    assert [type(point) for point in points] == [old.Point, new.Point]
    assert [(point.x, point.kind) for point in points] == [(1, 0), (2, 1)]


def test_another_process_can_unpickle(schema):
    data = pickle.dumps(flatbind.load_schema(schema).Point(x=5))
    code = (
        f"import flatbind, pickle; flatbind.load_schema({str(schema)!r});"
        f"print(pickle.loads({data!r}).x)"
    )
    assert run(sys.executable, "-c", code) == "5\n"


def test_a_live_module_has_source_for_tracebacks(schema):
    point = flatbind.load_schema(schema).Point
    assert "def __init__(" in inspect.getsource(point.__init__)


def imported_by(statement):
    code = (
        f"import sys; before = set(sys.modules); {statement};"
        "print(*set(sys.modules) - before)"
    )
    return set(run(sys.executable, "-c", code).split())


def test_importing_loads_no_part_of_the_generator():
    assert imported_by("import flatbind") == {"flatbind"}
    loaded = imported_by("import flatbind.formats.armnn")
    assert not loaded & {"black", "click", "dataclasses", "jinja2", "lark"}
