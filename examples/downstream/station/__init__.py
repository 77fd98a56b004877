"""A weather station's log."""
