name: kind
on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
permissions:
  contents: read
jobs:
  e2e:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: requirements.lock
      - uses: helm/kind-action@v1
        with:
          install_only: true
          version: v0.30.0
          kubectl_version: v1.34.0
      - run: make e2e-kind
        env:
          ARTIFACTS: ${{ runner.temp }}/kind-logs
      - uses: actions/upload-artifact@v4
        if: failure()
        with:
          name: kind-logs
          path: ${{ runner.temp }}/kind-logs
