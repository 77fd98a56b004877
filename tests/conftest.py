"""Settings for the whole suite."""

from hypothesis import HealthCheck, settings

# Property tests are seeded, so a run repeats; `--hypothesis-profile=long` searches.
_COMMON = {"deadline": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=40, derandomize=True, **_COMMON)
settings.register_profile("long", max_examples=2000, derandomize=False, **_COMMON)
settings.load_profile("quick")
