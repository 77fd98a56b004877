"""Bindings for the bundled formats, generated from the schemas in flatbind.fbs."""
