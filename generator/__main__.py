"""Runs the command as `python -m flatbind`."""

from .cli import main

if __name__ == "__main__":
    main(prog_name="flatbind")
