name: Epitype check
description: Fail a pull request or a push whose changes or commit messages go against the team's rules.
inputs:
  vault:
    description: The rules' folder in the repository, if it is not .epitype-vault.
    default: ""
runs:
  using: composite
  steps:
    - name: Check the team's rules
      shell: bash
      env:
        INPUT_VAULT: ${{ inputs.vault }}
      run: |
        for python in python3 python "${RUNNER_TOOL_CACHE:-}"/Python/3.1[1-9].*/*/bin/python3; do
          if "$python" -I -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            exec "$python" -I -B "$GITHUB_ACTION_PATH/run.py"
          fi
        done
        echo "::error::Epitype needs Python 3.11 or later. Run actions/setup-python before this step."
        exit 1
