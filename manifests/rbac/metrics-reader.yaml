# /metrics names jobs and their costs, so the controller asks the API server whether a scraper has this right.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: flexkeeper-metrics-reader}
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]
---
# A scrape is plain HTTP, so it carries the token of an account that has no other right.
apiVersion: v1
kind: ServiceAccount
metadata: {name: flexkeeper-metrics-reader, namespace: flexkeeper-system}
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flexkeeper-metrics-reader}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flexkeeper-metrics-reader}
subjects:
  - {kind: ServiceAccount, name: flexkeeper-metrics-reader, namespace: flexkeeper-system}
