- id: epitype
  name: epitype
  description: Refuse staged changes that go against a settled decision.
  entry: epitype check --staged
  language: python
  pass_filenames: false
  always_run: true
