.PHONY: run generate check

run: station/weather.py
	python3 -m station

generate: station/weather.py

check:
	flatbind generate --check

# flatbind leaves an unchanged module alone, so `touch` tells make that it is current.
station/weather.py: bindings.d
	flatbind generate --depfile bindings.d
	@touch $@

# Written by the rule above. It names the schema and all that the schema includes.
bindings.d:
include $(wildcard bindings.d)
