name: Set up
description: Installs what the scripts in .ci expect of a machine.
runs:
  using: composite
  steps:
    - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version: 20
    - uses: mamba-org/setup-micromamba@d7c9bd84e824b79d2af72a2d4196c7f4300d3476 # v3.0.0
      with:
        init-shell: none
    # .ci/install-programs downloads nginx, and cannot refresh the package lists without root.
    - run: sudo apt-get update
      shell: bash
