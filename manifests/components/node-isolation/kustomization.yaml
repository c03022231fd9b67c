# The base installs policy.yaml, so an overlay that names this component gets nothing more.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component
resources: []
