name: golf

on: pull_request

permissions:
  contents: read

env:
  # The git URL that you install golf from. Write it here, or in the repository variable GOLF_GIT.
  GOLF_GIT: ${{ vars.GOLF_GIT }}

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      # Before the checkout, so that nothing in the pull request can change the judge.
      - name: Install golf
        run: |
          command -v golf && exit
          : "${GOLF_GIT:?set it at the top of .github/workflows/golf.yml}"
          rustup update stable
          cargo install --locked --git "$GOLF_GIT" golf-harness
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Check every answer
        run: golf check
      - name: Compare the scores with the base
        if: ${{ !cancelled() }}
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: golf scores --against "$BASE" --strict --markdown >> "$GITHUB_STEP_SUMMARY"
