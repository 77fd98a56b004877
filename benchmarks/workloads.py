"""The buffers that are timed, and the schemas that read them."""

import os
import struct
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from . import made
from .cache import REPOSITORY, Unavailable, cached

CORPUS = Path(os.environ.get("FLATBIND_SHARED", REPOSITORY.parent / "shared"), "corpus")


@dataclass(frozen=True)
class Format:
    name: str
    schema: Path
    root: str
    netron: str | None = None  # The namespace in Netron's NAME-schema.js.


FBS, PUBLIC = REPOSITORY / "fbs", CORPUS / "schemas"
ARMNN = Format("armnn", FBS / "armnn.fbs", "SerializedGraph", "armnnSerializer")
# Netron's RKNN reader leaves out the weights and many other fields, so it is no peer.
RKNN = Format("rknn", FBS / "rknn.fbs", "Model")
CVIMODEL = Format("cvimodel", FBS / "cvimodel.fbs", "Model")
TFLITE = Format("tflite", PUBLIC / "tflite/schema.fbs", "Model", "tflite")
MNN = Format("mnn", PUBLIC / "mnn/MNN.fbs", "Net", "MNN")
EXECUTORCH = Format(
    "executorch", PUBLIC / "executorch/program.fbs", "Program", "executorch_flatbuffer"
)
BATCH = Format("made", Path(__file__).parent / "schemas/made.fbs", "Batch")
MESSAGE = Format(BATCH.name, BATCH.schema, "Message")


@dataclass(frozen=True)
class Workload:
    name: str
    format: Format
    read: Callable[[], bytes]
    real: bool = False


def _real(format: Format, name: str, path: str) -> Workload:
    return Workload(f"{format.name}-{name}", format, partial(_payload, path), real=True)


def _payload(path: str) -> bytes:
    """A file's FlatBuffer, without the container around it."""
    if not (CORPUS / path).exists():
        raise Unavailable("the public test files are missing (set FLATBIND_SHARED)")
    data = (CORPUS / path).read_bytes()
    if path.endswith(".rknn"):
        version, length = struct.unpack_from("<QQ", data, 8)
        return data[64 if version > 1 else 24 :][:length]
    if path.endswith(".cvimodel"):
        return data[48 : 48 + int.from_bytes(data[8:12], "little")]
    return data


def made_once(name: str, format: Format, build: Callable[[], bytes]) -> Workload:
    def write(folder: Path) -> None:
        (folder / "data").write_bytes(build())

    def read() -> bytes:
        recipe = Path(made.__file__).read_text(encoding="utf-8")
        return (cached(name, [recipe], write) / "data").read_bytes()

    return Workload(name, format, read)


# Every public file of these formats that holds a FlatBuffer, the tiny ones too.
REAL = [
    _real(ARMNN, "ssd", "models/armnn/ssd_mobilenet_v3_small_coco_2019_08_14.armnn"),
    _real(ARMNN, "mock", "models/armnn/mock_model.armnn"),
    _real(ARMNN, "split", "models/armnn/conv_split_concat_20.08.armnn"),
    _real(RKNN, "yolov8", "models/rknn/v4_yolov8n_1.5.0_rk3566.rknn"),
    _real(RKNN, "1.1.0", "models/rknn/v1_multi_input_1.1.0_rk3566.rknn"),
    _real(RKNN, "1.1.2", "models/rknn/v1_multi_input_1.1.2.rknn"),
    _real(RKNN, "1.3.4", "models/rknn/v2_multi_input_1.3.4_rk3588.rknn"),
    _real(RKNN, "1.6.1", "models/rknn/v6_custom_op_1.6.1_rk3566.rknn"),
    _real(RKNN, "1.6.2", "models/rknn/v6_multi_input_1.6.2_rk3588.rknn"),
    _real(CVIMODEL, "mobiledet", "models/cvimodel/mobiledet_cv181x.cvimodel"),
    _real(CVIMODEL, "retinaface", "models/cvimodel/retinaface_mask_mars.cvimodel"),
    _real(CVIMODEL, "scrfd", "models/cvimodel/scrfd_kps_cv181x.cvimodel"),
    _real(TFLITE, "conformer", "schemas/tflite/torchaudio_conformer.tflite"),
    _real(TFLITE, "deeplab", "schemas/tflite/deeplabv3.tflite"),
    _real(TFLITE, "dtln", "schemas/tflite/dtln_noise_suppression.tflite"),
    _real(TFLITE, "hello", "schemas/tflite/hello_world_int8.tflite"),
    _real(TFLITE, "keyword", "schemas/tflite/keyword_scrambled.tflite"),
    _real(TFLITE, "person", "schemas/tflite/person_detect.tflite"),
    _real(TFLITE, "resnet", "schemas/tflite/pretrainedResnet_quant.tflite"),
    _real(MNN, "nasnet", "schemas/mnn/nasnet.mnn"),
    _real(MNN, "squeezenet", "schemas/mnn/squeezenetv1.1.mnn"),
    _real(EXECUTORCH, "add", "schemas/executorch/add.pte"),
    _real(EXECUTORCH, "keyword", "schemas/executorch/keyword_spotting.pte"),
    _real(EXECUTORCH, "llama", "schemas/executorch/stories260k_hybrid_llama_qnn.pte"),
]
MADE = [
    made_once("message", MESSAGE, made.message),
    made_once("tables", BATCH, made.tables),
    made_once("strings", BATCH, made.strings),
    made_once("structs", BATCH, made.structs),
]
FLOATS = made_once("floats", BATCH, made.floats)
WEIGHTS = Workload("weights", BATCH, made.weights)
BY_NAME = {workload.name: workload for workload in [*REAL, *MADE, FLOATS, WEIGHTS]}
