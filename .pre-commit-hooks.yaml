# Both hooks work on the schemas under [tool.flatbind] in pyproject.toml.
- id: flatbind-generate
  name: flatbind generate
  description: Rebuild the modules whose schemas changed.
  entry: flatbind generate
  language: python
  always_run: true
  pass_filenames: false

- id: flatbind-check
  name: flatbind generate --check
  description: Fail if a generated module is stale, missing or edited by hand.
  entry: flatbind generate --check
  language: python
  always_run: true
  pass_filenames: false
