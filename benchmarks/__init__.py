"""Measures flatbind beside its peers: `python -m benchmarks --help`."""
