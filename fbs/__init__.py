"""The schemas and layouts of the bundled formats."""
