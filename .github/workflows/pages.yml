# Publishes output/ on GitHub Pages, with its trees and their sheets rebuilt for the answers used so
# far. Nothing is published unless ci.yml passes on the same commit.
name: Pages

on:
  schedule:
    - cron: "17 3 * * 1"
    # GitHub drops a cache that has gone unused for seven days, so a weekly run could just miss it.
    # This run only updates the history.
    - cron: "17 3 * * 4"
  push:
    branches: [main]
    paths-ignore: ["**.md", "docs/**", "tests/**"]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  ci:
    if: github.event.schedule != '17 3 * * 4'
    uses: ./.github/workflows/ci.yml

  history:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      # A cache cannot be changed, so each run restores the newest and saves one of its own.
      - uses: actions/cache@v6
        with:
          path: answers.csv
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      # Some time zones are still playing yesterday's game, so both jobs stop before it.
      - name: Download the missing past answers
        run: |
          timeout 30m scripts/run history answers.csv --on "$(date -u -d yesterday +%F)" ||
            echo "::warning::The history is not up to date. The site goes by the days that it has."

  publish:
    needs: [ci, history]
    # A failure of `history` alone does not hold the site back.
    if: ${{ !cancelled() && needs.ci.result == 'success' }}
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - uses: actions/cache/restore@v6
        with:
          path: answers.csv
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      # This also writes the page that git holds, so it must come before the step that replaces it.
      - name: Make the ready-made trees' pages and PDFs
        run: |
          scripts/run --version # installs guesstree
          .venv/bin/python scripts/regenerate.py --pages --sheets
      - name: Build the site
        run: |
          if [ -s answers.csv ]; then past=answers.csv; else past=used; fi
          scripts/run site --daily --past "$past" --on "$(date -u -d yesterday +%F)" \
            --sheets --out output
      - uses: actions/upload-pages-artifact@v5
        with:
          path: output
      - id: deployment
        uses: actions/deploy-pages@v5
