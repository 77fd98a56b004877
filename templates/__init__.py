"""The jinja2 templates of a generated module."""
