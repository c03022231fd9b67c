apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - crds/capacityclaims.yaml
  - crds/capacitypolicies.yaml
  - crds/resizerequestquotas.yaml
  - crds/usagerecords.yaml
  - namespace.yaml
  - rbac/roles.yaml
  - rbac/bindings.yaml
  - rbac/viewer.yaml
  - rbac/metrics-reader.yaml
  - rbac/write-policy.yaml
  - components/node-isolation/policy.yaml
  - controller.yaml
labels:
  - pairs:
      app.kubernetes.io/name: flexkeeper
images:
  # No image is published. Build the Dockerfile, push it, and name it here.
  - name: flexkeeper
    newName: flexkeeper
    newTag: 0.3.0
