name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - name: Take the text from the changelog
        run: go run ./cmd/changesite notes "$GITHUB_REF_NAME" CHANGELOG.md --strict > "$RUNNER_TEMP/notes.md"
      - name: Make the archives
        run: go run ./tools/release -version "$GITHUB_REF_NAME" -repository "$GITHUB_REPOSITORY"
      - name: Make the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file "$RUNNER_TEMP/notes.md"
