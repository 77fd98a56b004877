"""`load` and `save` never lose a file."""

import os
import signal
import stat

import pytest

from .process import run_with


@pytest.fixture
def path(tmp_path, sample_data):
    path = tmp_path / "a modèl.bin"
    path.write_bytes(sample_data)
    return path


@pytest.mark.parametrize("spell", [str, lambda path: path])
def test_save_then_load(zoo, sample, tmp_path, spell):
    path = tmp_path / "new.bin"
    zoo.save(sample, spell(path))
    assert path.read_bytes() == sample.encode()
    assert zoo.load(spell(path)) == sample
    assert os.listdir(tmp_path) == ["new.bin"]


def test_keywords_are_those_of_create_and_encode(zoo, sample, path):
    zoo.save(sample, path, size_prefixed=True)
    path.write_bytes(b"abc" + path.read_bytes().replace(b"ZOO1", b"ZOO2"))
    options = {"offset": 3, "size_prefixed": True, "check_identifier": False}
    assert zoo.load(path, **options) == sample
    path.write_bytes(sample.encode() + b"more")
    with pytest.raises(zoo.EncodeError):
        zoo.save(zoo.load(path), path)
    zoo.save(zoo.load(path), path, drop_unknown=True)
    assert path.read_bytes() == sample.encode()


def test_loaded_weights_can_be_edited_and_saved_over_the_file(zoo, path, sample_data):
    value = zoo.load(path)
    value.vectors.f32[0] = 8
    value.vectors.u8[0] = 8
    assert path.read_bytes() == sample_data
    zoo.save(value, path)
    assert zoo.load(path).vectors.f32[0] == zoo.load(path).vectors.u8[0] == 8
    path.write_bytes(b"")
    assert value.vectors.f32[0] == 8


def test_failed_encode_leaves_the_old_file(zoo, sample, path, sample_data):
    sample.scalars.i8 = 1000
    with pytest.raises(zoo.EncodeError):
        zoo.save(sample, path)
    assert path.read_bytes() == sample_data
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("handler", ["SIG_IGN", "SIG_DFL"], ids=["full disk", "killed"])
def test_interrupted_write_leaves_the_old_file(zoo, path, sample_data, handler):
    script = f"""
        import signal
        signal.signal(signal.SIGXFSZ, signal.{handler})
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))
        module.save(module.Zoo(name="x" * 100_000), sys.argv[1])
    """
    result = run_with(zoo, script, path)
    assert path.read_bytes() == sample_data
    if handler == "SIG_DFL":
        assert result.returncode == -signal.SIGXFSZ
    else:
        assert "OSError" in result.stderr
        assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_replaced_file_keeps_its_permissions(zoo, path, mode):
    path.chmod(mode)
    zoo.save(zoo.Zoo(), path)
    assert stat.S_IMODE(path.stat().st_mode) == mode


def test_new_file_gets_ordinary_permissions(zoo, path):
    zoo.save(zoo.Zoo(), path.with_name("new"))
    assert path.with_name("new").stat().st_mode == path.stat().st_mode


def test_symlink_stays_one(zoo, path):
    link = path.with_name("link")
    link.symlink_to(path.name)
    zoo.save(zoo.Zoo(name="new"), link)
    assert link.is_symlink()
    assert zoo.load(path).name == "new"


def test_longest_file_name(zoo, tmp_path):
    zoo.save(zoo.Zoo(), tmp_path / ("n" * 255))
    assert zoo.load(tmp_path / ("n" * 255)) == zoo.Zoo()


def test_pipes_are_read_and_written_not_replaced(zoo, sample, sample_data, tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        zoo.save(sample, pipe)
        assert pipe.is_fifo()
        assert reader.read() == sample_data
    reading, writing = os.pipe()
    with open(reading, "rb"):
        with open(writing, "wb") as writer:
            writer.write(sample_data)
        assert zoo.load(f"/dev/fd/{reading}") == sample


def test_missing_places_are_named(zoo, tmp_path):
    with pytest.raises(FileNotFoundError, match="absent.bin"):
        zoo.load(tmp_path / "absent.bin")
    with pytest.raises(IsADirectoryError):
        zoo.load(tmp_path)
    with pytest.raises(FileNotFoundError, match="absent"):
        zoo.save(zoo.Zoo(), tmp_path / "absent" / "a.bin")
    with pytest.raises(IsADirectoryError):
        zoo.save(zoo.Zoo(), tmp_path)
