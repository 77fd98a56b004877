"""Feeds damaged input to flatbind. The test suite runs the same checks, seeded."""
