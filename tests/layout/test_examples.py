"""Runs each script in examples/formats as a user would."""

import subprocess
import sys
import wave

import pytest

from tests.support import REPOSITORY, shared


def run(script, *arguments):
    command = [sys.executable, REPOSITORY / "examples/formats" / script, *arguments]
    return subprocess.check_output(command, text=True)


@pytest.mark.parametrize(
    "script, model, line",
    [
        ("k210_layers", "k210/v3_mnist.kmodel", "K210_CONV uint8 (32, 16, 3, 3)"),
        ("k210_layers", "k210/v4_ultra_face.kmodel", "ZED_CONV2D uint8 (16, 16, 3, 3)"),
        ("k210_layers", "k210/v5_mnist_cpu.kmodel", "stackvm .text uint8 (1129,)"),
        ("rknn_tensors", "rknn/v4_yolov8n_1.5.0_rk3566.rknn", " of int8"),
        ("rknn_tensors", "rknn/v6_multi_input_1.6.2_rk3588.rknn", " of int8"),
        ("cvimodel_tensors", "cvimodel/mobiledet_cv181x.cvimodel", "weight (307168,)"),
        ("armnn_layers", "armnn/conv_split_concat_20.08.armnn", "weights float32 (2,"),
    ],
)
def test_listing(script, model, line):
    assert line in run(f"{script}.py", shared(f"corpus/models/{model}"))


def test_wav_against_the_standard_library(tmp_path):
    frames = bytes(range(250))
    with wave.open(str(tmp_path / "in.wav"), "wb") as sound:
        sound.setparams((1, 1, 101, 0, "NONE", ""))
        sound.writeframes(frames)
    output = run("wav_trim.py", tmp_path / "in.wav", tmp_path / "out.wav")
    assert output == "1 channels at 101 Hz, 250 bytes\n"
    with wave.open(str(tmp_path / "out.wav")) as sound:
        assert sound.readframes(999) == frames[:101]
    assert (tmp_path / "out.wav").stat().st_size == 44 + 101 + 1
