# Publishes the release notes on GitHub Pages, and checks them in pull requests.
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
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]
  schedule:
    # Picks up the dates of tags that were pushed after their changelog.
    # GitHub turns this off in a public repository that is idle for 60 days.
    - cron: "43 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  publish:
    if: >-
      github.event_name != 'pull_request' &&
      (github.event_name != 'push' || github.ref_name == github.event.repository.default_branch)
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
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

  # This job has no secret and can write nothing, so it is safe for pull requests from forks.
  check:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - name: Check the setting
        if: env.CHANGESITE_REPOSITORY == ''
        run: |
          echo "::error::Set CHANGESITE_REPOSITORY at the top of this workflow."
          exit 1

      - name: Check out the pull request, with the project's tags
        uses: actions/checkout@v6
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Check out changesite
        uses: actions/checkout@v6
        with:
          repository: ${{ env.CHANGESITE_REPOSITORY }}
          ref: ${{ env.CHANGESITE_REF }}
          path: .changesite
          persist-credentials: false

      - name: Check the notes, and build the site
        id: site
        uses: ./.changesite
        with:
          base: origin/${{ github.base_ref }}
          # A pull request that needs no note gets this label.
          require-note: ${{ !contains(github.event.pull_request.labels.*.name, 'skip-changelog') }}
          deploy: false

      - name: Offer the site as a download
        uses: actions/upload-artifact@v7
        with:
          name: release-notes
          path: ${{ steps.site.outputs.path }}
          retention-days: 7
          overwrite: true
