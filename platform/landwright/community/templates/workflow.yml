# Judges submissions, and publishes those that pass on the default branch.
#
# Set up, under the repository's Settings:
#   Variables     LANDWRIGHT_SOURCE: what pip should install, such as the https address of a wheel,
#                 or git+https://HOST/PATH@COMMIT. Landwright is not on PyPI.
#   Environments  `signing`, limited to the default branch, with the secret LANDWRIGHT_SECRET_KEY
#                 (the text of the key's file) and, if it has one, LANDWRIGHT_KEY_PASSPHRASE.
#   Pages         Source: GitHub Actions.
#
# `check` runs strangers' code, so it has no key and cannot write. `accept` has the key, so it runs
# no mod, restores no cache, and starts no program from inside the checkout.
name: index

on:
  pull_request:
  push:
  workflow_dispatch:

permissions: {}

concurrency:
  group: index-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  LANDWRIGHT_SANDBOX: require
  LANDWRIGHT_HOME: ${{ github.workspace }}/home
  LANDWRIGHT_SOURCE: ${{ vars.LANDWRIGHT_SOURCE }}

jobs:
  check:
    if: >-
      github.event_name == 'pull_request' ||
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          path: index
          fetch-depth: 0 # the history shows whether an old list has been put back
          persist-credentials: false
      - name: Allow only submissions from a fork
        if: github.event.pull_request.head.repo.fork
        run: |
          if ! git -C index diff --quiet --no-renames HEAD^1 HEAD -- . ':!submissions/'; then
            echo "::error::This pull request changes files outside submissions/. Undo that."
            exit 1
          fi
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Landwright
        run: |
          case "$LANDWRIGHT_SOURCE" in
            https://* | git+https://*) python -I -m pip install --quiet "$LANDWRIGHT_SOURCE" ;;
            *)
              echo "::error::Set the repository variable LANDWRIGHT_SOURCE to an https:// or git+https:// address of Landwright. It is not on PyPI."
              exit 1
              ;;
          esac
      - uses: actions/cache/restore@v5
        with:
          path: home/cache/compat
          key: compat-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: compat-
      - name: Judge the submissions
        run: |
          # The runner would obey a line of a mod's text that looks like one of its commands.
          pause=$(openssl rand -hex 16)
          echo "::stop-commands::$pause"
          trap 'echo "::$pause::"' EXIT
          landwright index check index 2>&1
      # Only the default branch writes the cache, so that no pull request can plant a result.
      - if: ${{ !cancelled() && github.event_name != 'pull_request' }}
        uses: actions/cache/save@v5
        with:
          path: home/cache/compat
          key: compat-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() && github.event_name != 'pull_request' }}
        uses: actions/upload-artifact@v6
        with:
          name: verdicts
          path: index/verdicts.json
          if-no-files-found: ignore
          overwrite: true

  accept:
    # A submission that failed must not hold back the others, or a revocation.
    needs: check
    if: >-
      !cancelled() && github.event_name != 'pull_request' &&
      github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    environment: signing
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
        with:
          path: index
          fetch-depth: 0
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install Landwright
        run: |
          case "$LANDWRIGHT_SOURCE" in
            https://* | git+https://*) python -I -m pip install --quiet "$LANDWRIGHT_SOURCE" ;;
            *)
              echo "::error::Set the repository variable LANDWRIGHT_SOURCE to an https:// or git+https:// address of Landwright. It is not on PyPI."
              exit 1
              ;;
          esac
      - uses: actions/download-artifact@v7
        continue-on-error: true # with no verdicts, every submission stays
        with:
          name: verdicts
          path: ${{ runner.temp }}/checked
      - name: Take the verdicts, and nothing else that came with them
        run: |
          if [ -f "$RUNNER_TEMP/checked/verdicts.json" ]; then
            cp -T --remove-destination "$RUNNER_TEMP/checked/verdicts.json" index/verdicts.json
          fi
      - name: Publish what passed
        env:
          LANDWRIGHT_SECRET_KEY: ${{ secrets.LANDWRIGHT_SECRET_KEY }}
          LANDWRIGHT_KEY_PASSPHRASE: ${{ secrets.LANDWRIGHT_KEY_PASSPHRASE }}
        run: |
          pause=$(openssl rand -hex 16)
          echo "::stop-commands::$pause"
          trap 'echo "::$pause::"' EXIT
          landwright index accept index 2>&1
      - name: Commit the site
        run: |
          git -C index add --all --force site
          git -C index add --update # the submissions that went in, or were rejected
          git -C index diff --cached --quiet ||
            git -C index -c user.name='github-actions[bot]' \
              -c user.email='github-actions[bot]@users.noreply.github.com' \
              commit --quiet --message 'Publish what passed, and remove what failed'
          # This fails if the branch has moved on, so an outdated site is never deployed.
          git -C index push --quiet
      - uses: actions/upload-pages-artifact@v4
        with:
          path: index/site

  deploy:
    needs: accept
    if: ${{ !cancelled() && needs.accept.result == 'success' }}
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    permissions:
      pages: write
      id-token: write
    steps:
      - id: pages
        uses: actions/deploy-pages@v4
