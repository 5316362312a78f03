name: Publish the Kubernetes site

on:
  push:
    branches: [main]
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read
  pages: write
  id-token: write

# Each run reads the link history that the one before it published.
concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    environment:
      name: github-pages
      url: ${{ steps.site.outputs.page-url }}
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - id: site
        uses: ./
        with:
          config: content/kubernetes.yaml
