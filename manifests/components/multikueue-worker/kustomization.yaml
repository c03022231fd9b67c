# For a MultiKueue worker, where flexkeeper moves a job by deleting its pods.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources:
  - rbac.yaml
