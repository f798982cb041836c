# Publishes a release when a tag such as v0.1.0 is pushed.
name: release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version-file: go.mod
      - run: sudo apt-get update && sudo apt-get install -y device-tree-compiler zip unzip
      - run: systemd/release -o dist
      - name: Check that the tag names the changelog's version
        run: ls "dist/lifepanel_${GITHUB_REF_NAME#v}_card.zip"
      - name: Publish, with that version's part of the changelog
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          awk '$1 == "##" { part++; next } part == 1' CHANGELOG.md |
            gh release create "$GITHUB_REF_NAME" dist/* --verify-tag --notes-file -
