name: epitype
on: pull_request
jobs:
  check:
    runs-on: ubuntu-latest
    env:
      # Set both as repository variables. The `epitype` package on PyPI is another project.
      SOURCE: ${{ vars.EPITYPE_SOURCE }} # git+URL of an Epitype checkout
      VAULT: ${{ vars.EPITYPE_VAULT }} # this vault's path in the repository
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install "$SOURCE"
      - run: epitype cards "$VAULT" --strict
      - run: epitype check --diff "origin/$GITHUB_BASE_REF...HEAD" --vault "$VAULT"
