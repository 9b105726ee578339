- id: epitype
  name: epitype
  description: Refuse staged changes that go against a settled decision.
  entry: epitype check --staged
  language: python
  pass_filenames: false
  always_run: true
- id: epitype-message
  name: epitype (commit message)
  description: Refuse a commit message that goes against a settled decision.
  entry: epitype check --message
  language: python
  stages: [commit-msg]
  always_run: true
