"""Looks into data files through generated modules. The only user of their internals."""
