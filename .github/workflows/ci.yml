name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # Ubuntu's Chromium is a snap; the runner comes with Chrome.
      CHROMIUM: /usr/bin/google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: .ci/run
      - name: Keep the site that was tested
        uses: actions/upload-pages-artifact@v3
        with:
          path: target/site

  platforms:
    uses: ./.github/workflows/platforms.yml

  publish-site:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: [check, platforms]
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v4
