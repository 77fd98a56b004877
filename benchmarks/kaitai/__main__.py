import sys

from ..options import Options
from ..report import summary
from . import run

report = run(Options())
print(report.markdown(), summary([report]).markdown(), sep="\n\n")
sys.exit(report.failed)
