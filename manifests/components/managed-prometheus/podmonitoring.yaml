apiVersion: monitoring.googleapis.com/v1
kind: PodMonitoring
metadata: {name: flexkeeper, namespace: flexkeeper-system}
spec:
  selector:
    matchLabels: {app.kubernetes.io/name: flexkeeper}
  endpoints:
    - port: metrics
      interval: 30s
      authorization:
        credentials:
          secret: {name: flexkeeper-metrics-reader, key: token}
---
apiVersion: v1
kind: Secret
metadata:
  name: flexkeeper-metrics-reader
  namespace: flexkeeper-system
  annotations: {kubernetes.io/service-account.name: flexkeeper-metrics-reader}
type: kubernetes.io/service-account-token
---
# The collectors read a scrape's Secret themselves, and by default may read none.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: flexkeeper-metrics-token-reader, namespace: flexkeeper-system}
rules:
  - apiGroups: [""]
    resources: [secrets]
    resourceNames: [flexkeeper-metrics-reader]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flexkeeper-metrics-token-reader, namespace: flexkeeper-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flexkeeper-metrics-token-reader}
subjects:
  - {kind: ServiceAccount, name: collector, namespace: gmp-system}
  - {kind: ServiceAccount, name: collector, namespace: gke-gmp-system} # On Autopilot.
