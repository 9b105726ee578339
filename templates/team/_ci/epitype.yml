name: epitype
on: [pull_request, merge_group]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      # Write the GitHub repository that you have Epitype from, and a commit of it.
      # If the rules are not in .epitype-vault, add `with: { vault: PATH }`.
      - uses: OWNER/epitype/.github/actions/check@main
