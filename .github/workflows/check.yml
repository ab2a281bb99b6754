name: Check

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  schedule:
    - cron: "17 3 * * 1"

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # Debian has both builds of Chromium, and a Firefox that is not a snap.
    container:
      image: debian:bookworm
      # The locked toolset's test makes namespaces, and browsers want shared memory.
      options: --init --privileged --shm-size 2g
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install --yes ca-certificates curl git procps
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: ./check ${{ github.event_name == 'schedule' && '--full' || '' }}
      - if: github.ref_type == 'tag'
        run: scripts/package
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v4
        with:
          name: bridle
          path: target/dist
