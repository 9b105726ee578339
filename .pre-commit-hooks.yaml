- id: epitype
  name: epitype
  description: Refuse changes that go against a settled decision.
  entry: epitype check --staged
  language: python
  stages: [pre-commit]
  exclude: ^-  # such a name would be read as a flag; a commit's diff is still judged whole
  always_run: true
  require_serial: true
  minimum_pre_commit_version: "3.2.0"
- id: epitype-message
  name: epitype (commit message)
  description: Refuse a commit message that goes against a settled decision.
  entry: epitype check --message
  language: python
  stages: [commit-msg]
  always_run: true
