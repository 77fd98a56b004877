"""Builds a generated module as an extension, with mypyc."""
