name: Quench compare
description: Fail a pull request that makes any input slower, and keep each finding. docs/pull-requests.md has an example.
inputs:
  build:
    description: The shell command that builds the subject. It runs in the checkout, and in a copy of the base.
    required: false
    default: ""
  arguments:
    description: The rest of the command line of `quench compare`, as shell words, such as `./harness --corpus samples`.
    required: true
  base:
    description: The commit to compare with.
    required: false
    default: ${{ github.event.pull_request.base.sha || github.event.before }}
  artifact:
    description: The name under which the reports and the findings are uploaded.
    required: false
    default: quench
outputs:
  sarif:
    description: The path of the findings as SARIF.
    value: quench-reports/results.sarif
runs:
  using: composite
  steps:
    - name: Install Quench
      shell: bash
      run: |
        sudo apt-get update
        sudo apt-get install --yes libgsl-dev libyaml-dev libjansson-dev llvm
        cmake -S "$GITHUB_ACTION_PATH" -B "$RUNNER_TEMP/quench-build" -DBUILD_TESTING=OFF
        cmake --build "$RUNNER_TEMP/quench-build" --parallel "$(nproc)"
        sudo cmake --install "$RUNNER_TEMP/quench-build"
    - name: Compare
      shell: bash
      env:
        BUILD: ${{ inputs.build }}
        ARGUMENTS: ${{ inputs.arguments }}
        BASE: ${{ inputs.base }}
      run: '"$GITHUB_ACTION_PATH/command/action.sh"'
    - uses: actions/upload-artifact@v4
      if: always()
      with:
        name: ${{ inputs.artifact }}
        include-hidden-files: true
        path: |
          quench-reports/
          .quench/
