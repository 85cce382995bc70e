name: Cutlist
description: Put the cost of a pull request on it, in one comment that is kept up to date
branding: {icon: dollar-sign, color: blue}

inputs:
  path:
    description: The folder to plan
    default: .
  env:
    description: The environment to compare. With none, all are compared
    default: ""
  max-increase:
    description: Fail when the monthly bill rises by more, in dollars (500) or as a share (10%)
    default: ""
  fail-on-new-pending:
    description: Fail when a workload has more pods pending than before
    default: "false"
  args:
    description: More flags of `cutlist compare`, quoted as in a shell. Nothing in them is expanded
    default: ""
  base:
    description: The revision to compare with. With none, the merge base with the pull request's target
    default: ""
  key:
    description: Tells this comment from others, when the action runs more than once on a pull request
    default: cost
  cutlist:
    description: The path of an installed `cutlist`. With none it is built, which needs Debian 12
    default: ""
  token:
    description: A token that may write to pull requests
    default: ${{ github.token }}
  author:
    description: The login that the token comments as
    default: github-actions[bot]

runs:
  using: composite
  steps:
    - name: Keep the compiler's cache
      if: inputs.cutlist == ''
      uses: actions/cache@v4
      with:
        path: ~/.cache/cutlist-build
        key: cutlist-build-${{ runner.arch }}-${{ github.run_id }}
        restore-keys: cutlist-build-${{ runner.arch }}-
    - name: Build Cutlist
      if: inputs.cutlist == ''
      shell: bash
      run: CCACHE_DIR=~/.cache/cutlist-build "$GITHUB_ACTION_PATH/installer/command-line"
    - name: Compare and comment
      shell: bash
      env:
        CUTLIST: ${{ inputs.cutlist }}
        CUTLIST_ARGS: ${{ inputs.args }}
        CUTLIST_AUTHOR: ${{ inputs.author }}
        CUTLIST_BASE: ${{ inputs.base }}
        CUTLIST_KEY: ${{ inputs.key }}
        CUTLIST_TOKEN: ${{ inputs.token }}
        FOLDER: ${{ inputs.path }}
        ENVIRONMENT: ${{ inputs.env }}
        INCREASE: ${{ inputs.max-increase }}
        PENDING: ${{ inputs.fail-on-new-pending == 'true' && '--fail-on-new-pending' || '' }}
      run: >
        "$GITHUB_ACTION_PATH/integrations/comment" github "$FOLDER" ${ENVIRONMENT:+"--env=$ENVIRONMENT"}
        ${INCREASE:+"--max-increase=$INCREASE"} ${PENDING:+"$PENDING"}
