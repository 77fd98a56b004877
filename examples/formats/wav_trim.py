"""Keeps the first second of a WAV file: python wav_trim.py IN.wav OUT.wav"""

import sys
from pathlib import Path

import flatbind

# A project would run `flatbind generate wav.layout` once, and `import wav`.
wav = flatbind.load_schema(Path(__file__).with_name("wav.layout"))

sound = wav.load(sys.argv[1])
chunks = {chunk.tag: chunk for chunk in sound.chunks}
form, samples = chunks["fmt "].body, chunks["data"]
print(f"{form.channels} channels at {form.frame_rate} Hz, {samples.size} bytes")

samples.body = samples.body[: form.bytes_per_second]
wav.save(sound, sys.argv[2])  # Both sizes are worked out anew.
