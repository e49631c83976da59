name: damat
description: Finds out which corrupted messages your integration tests would miss.

inputs:
  workspace:
    description: The folder with DAMAt_configure.sh.
    default: .
  flags:
    description: More flags for damat run, such as --min-score 80 --fail-on-regression.
    default: ""
  save-history:
    description: Whether later runs are compared with this one. By default that is so on the default branch only.
    default: ${{ github.ref_name == github.event.repository.default_branch }}

outputs:
  results:
    description: The folder with the reports.
    value: ${{ inputs.workspace }}/results

runs:
  using: composite
  steps:
    # This changes JAVA_HOME and PATH for the rest of the job.
    - uses: actions/setup-java@v6
      with:
        distribution: temurin
        java-version: "25"

    - name: Set up the sandbox
      shell: bash
      run: '"$GITHUB_ACTION_PATH/config/action/set-up-sandbox.sh"'

    - name: Build damat
      shell: bash
      run: '"$GITHUB_ACTION_PATH/config/action/build.sh"'

    - name: Restore the history
      uses: actions/cache/restore@v6
      with:
        path: ${{ inputs.workspace }}/results/runs
        key: damat-${{ github.job }}-${{ inputs.workspace }}-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: damat-${{ github.job }}-${{ inputs.workspace }}-

    - name: Run damat
      id: run
      shell: bash
      env:
        DAMAT_WORKSPACE: ${{ inputs.workspace }}
        DAMAT_FLAGS: ${{ inputs.flags }}
      run: '"$GITHUB_ACTION_PATH/config/action/run.sh"'

    # A run that misses a gate is not saved. Otherwise the next run would no longer see its regressions.
    - name: Save the history
      if: inputs.save-history == 'true'
      uses: actions/cache/save@v6
      with:
        path: ${{ inputs.workspace }}/results/runs
        key: damat-${{ github.job }}-${{ inputs.workspace }}-${{ github.run_id }}-${{ github.run_attempt }}
