# Where mcpdoc itself comes from is MCPDOC_SOURCE, in build-site.sh.
name: Check the definitions

on: pull_request

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          submodules: true
          fetch-depth: 2
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      # The checkout is a merge, whose first parent is the branch that it would change.
      - run: sh build-site.sh check --against HEAD^1
        env:
          MCPDOC_SOURCE: ${{ vars.MCPDOC_SOURCE }}
