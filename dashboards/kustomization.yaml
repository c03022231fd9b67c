# The dashboards as ConfigMaps, for Grafana's sidecar to find by their label.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: flexkeeper-system
generatorOptions:
  disableNameSuffixHash: true
  labels:
    app.kubernetes.io/name: flexkeeper
    grafana_dashboard: "1"
configMapGenerator:
  - {name: flexkeeper-dashboard-at-a-glance, files: [flexkeeper-at-a-glance.json]}
  - {name: flexkeeper-dashboard-queue, files: [flexkeeper-queue.json]}
  - {name: flexkeeper-dashboard-lifetime, files: [flexkeeper-lifetime.json]}
  - {name: flexkeeper-dashboard-slices, files: [flexkeeper-slices.json]}
  - {name: flexkeeper-dashboard-controller, files: [flexkeeper-controller.json]}
