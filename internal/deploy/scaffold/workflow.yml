# Publishes the release notes on GitHub Pages.
# Before the first run, set the source to "GitHub Actions" in Settings > Pages.
# Also fill in CHANGESITE_REPOSITORY below.
name: Release notes

env:
  # The GitHub repository that holds changesite, as owner/name.
  CHANGESITE_REPOSITORY: ""
  # Its branch, tag or commit. Empty means its default branch.
  CHANGESITE_REF: ""

on:
  push:
  schedule:
    # Picks up the dates of tags that were pushed after their changelog.
    # GitHub turns this off in a public repository that is idle for 60 days.
    - cron: "43 4 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  publish:
    if: github.event_name != 'push' || github.ref_name == github.event.repository.default_branch
    runs-on: ubuntu-latest
    # Each run reads the link history that the one before it published.
    concurrency:
      group: pages
      cancel-in-progress: false
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page-url }}
    steps:
      - name: Check the setting
        if: env.CHANGESITE_REPOSITORY == ''
        run: |
          echo "::error::Set CHANGESITE_REPOSITORY at the top of this workflow."
          exit 1

      - name: Check out the project, with its tags
        uses: actions/checkout@v6
        with:
          fetch-depth: 0
          filter: blob:none

      - name: Check out changesite
        uses: actions/checkout@v6
        with:
          repository: ${{ env.CHANGESITE_REPOSITORY }}
          ref: ${{ env.CHANGESITE_REF }}
          path: .changesite
          persist-credentials: false

      - name: Build and publish
        id: site
        uses: ./.changesite
