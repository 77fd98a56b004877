"""One module per group of measurements; each takes Options and gives a Report."""
