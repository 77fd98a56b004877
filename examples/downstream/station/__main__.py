"""Encodes a report and reads it back, with nothing but the standard library."""

from .weather import Reading, Report, Unit

sent = Report(
    place="Roof",
    readings=[
        Reading(sensor="air", value=21.5, unit=Unit.Celsius),
        Reading(sensor="barometer", value=101325, unit=Unit.Pascal),
    ],
)
for reading in Report.create(sent.encode()).readings:
    print(f"{reading.sensor}: {reading.value:g} {reading.unit.name}")
