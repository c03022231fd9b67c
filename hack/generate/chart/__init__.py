"""The Helm chart, made from the manifests that the kustomization lists."""
