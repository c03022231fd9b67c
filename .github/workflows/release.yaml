# Pushing a tag like v0.3.0 publishes the image and the chart to the repository owner's GitHub packages.
name: release
on:
  push:
    tags: ["v*"]
permissions:
  contents: read
jobs:
  test:
    uses: ./.github/workflows/test.yaml
  kind:
    uses: ./.github/workflows/kind.yaml
  publish:
    needs: [test, kind]
    runs-on: ubuntu-24.04
    timeout-minutes: 40
    permissions:
      contents: write
      packages: write
      id-token: write # For signing without a key.
    env:
      REGISTRY: ${{ vars.REGISTRY }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check the tag, and take its notes from the changelog
        run: |
          : "${REGISTRY:?Set the repository variable REGISTRY to the host of the container registry of GitHub.}"
          version=$(yq .version charts/flexkeeper/Chart.yaml)
          if [[ $GITHUB_REF_NAME != "v$version" ]]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but the project's version is $version."
            exit 1
          fi
          awk -v version="$version" '$1 == "##" { ours = ($2 == version); next } ours' CHANGELOG.md > "$RUNNER_TEMP/notes.md"
          if [[ ! -s $RUNNER_TEMP/notes.md ]]; then
            echo "::error::CHANGELOG.md has no section for $version."
            exit 1
          fi
          {
            echo "VERSION=$version"
            echo "IMAGE=$REGISTRY/${GITHUB_REPOSITORY,,}"
            echo "CHARTS=$REGISTRY/${GITHUB_REPOSITORY_OWNER,,}/charts"
          } >> "$GITHUB_ENV"
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: azure/setup-helm@v4
        with:
          version: v4.2.0
      - uses: sigstore/cosign-installer@v3
      - uses: docker/login-action@v3
        with:
          registry: ${{ env.REGISTRY }}
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - id: image
        uses: docker/build-push-action@v6
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          sbom: true
          tags: ${{ env.IMAGE }}:${{ env.VERSION }}
          labels: org.opencontainers.image.source=${{ github.server_url }}/${{ github.repository }}
      - name: Publish the chart, pinned to that image, and sign both
        env:
          DIGEST: ${{ steps.image.outputs.digest }}
          GH_TOKEN: ${{ github.token }}
        run: |
          yq --inplace '.image.repository = strenv(IMAGE) | .image.digest = strenv(DIGEST)' charts/flexkeeper/values.yaml
          helm package charts/flexkeeper --destination "$RUNNER_TEMP"
          chart=$RUNNER_TEMP/flexkeeper-$VERSION.tgz
          helm push "$chart" "oci://$CHARTS"
          chart_digest=$(docker buildx imagetools inspect "$CHARTS/flexkeeper:$VERSION" --raw | sha256sum | cut -d' ' -f1)
          cosign sign --yes "$IMAGE@$DIGEST" "$CHARTS/flexkeeper@sha256:$chart_digest"
          gh release create "$GITHUB_REF_NAME" "$chart" --verify-tag --notes-file "$RUNNER_TEMP/notes.md"
