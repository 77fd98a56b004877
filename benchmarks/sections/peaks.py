"""Peak memory on the inputs that are large enough for the kernel's counts to show it."""

from ..contest import contests
from ..memory import spell_peak
from ..options import Options
from ..peers import CODECS, OURS, PLAIN, codec
from ..probe import JSON, peak
from ..report import Report
from ..workloads import BY_NAME

INPUTS = ("armnn-ssd", "rknn-yolov8", "tflite-deeplab", "tables", "strings", "structs")
TEXT_INPUTS = ("armnn-ssd", "tables")


def run(options: Options) -> Report:
    report = Report()
    columns = (*CODECS, JSON)
    rows = report.table("Peak memory beyond the input", "Input and work", *columns)
    for contest in contests((BY_NAME[name] for name in INPUTS), options, report):
        name, format, data = (
            contest.workload.name,
            contest.workload.format,
            contest.data,
        )
        sources = {work: dict.fromkeys(CODECS, data) for work in ("create", "encode")}
        if name in TEXT_INPUTS:
            text = codec(PLAIN, format).decode(data).encode_text().encode()
            sources["create_text"] = {PLAIN: text, JSON: text}
            sources["encode_text"] = {PLAIN: data, JSON: text}
        for work, by_peer in sources.items():
            peaks = {}
            for peer, source in by_peer.items():
                if peer not in options.skip:
                    with report.attempt(peer, name, ours=peer in OURS):
                        peaks[peer] = peak(peer, format, work, source)
            rows.append(
                [f"{name} {work}", *(spell_peak(peaks.get(p)) for p in columns)]
            )
    return report
