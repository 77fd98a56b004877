"""The code that generated modules carry, in parts that are inlined as needed."""
