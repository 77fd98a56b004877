import flatbind
import pytest


@pytest.fixture
def layout(tmp_path):
    """Makes a module of a layout's text."""

    def build(text, **other_files):
        for name, contents in other_files.items():
            (tmp_path / f"{name}.fbs").write_text(contents)
        (tmp_path / "test.layout").write_text(text)
        return flatbind.load_schema(tmp_path / "test.layout")

    return build
