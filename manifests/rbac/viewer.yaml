# Whoever may view a namespace, or submit jobs to it, may read its claims and usage records.
# Nobody but flexkeeper writes them.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: flexkeeper-claim-viewer
  labels:
    rbac.authorization.k8s.io/aggregate-to-view: "true"
    rbac.kueue.x-k8s.io/batch-admin: "true"
    rbac.kueue.x-k8s.io/batch-user: "true"
rules:
  - apiGroups: [flexkeeper.dev]
    resources: [capacityclaims, usagerecords]
    verbs: [get, list, watch]
---
# The quota's caps name namespaces, so an admin names who reads it. The two bindings are shipped though empty, so that
# applying them replaces whatever subjects they had.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: flexkeeper-quota-viewer}
rules:
  - apiGroups: [flexkeeper.dev]
    resources: [resizerequestquotas]
    verbs: [get, list, watch]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: flexkeeper-quota-viewer}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: flexkeeper-quota-viewer}
subjects: []
---
# explain and status estimate a wait from the history, and tell from the Lease whether the controller is up.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: flexkeeper-wait-viewer, namespace: flexkeeper-system}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [flexkeeper-waits]
    verbs: [get]
  - apiGroups: [coordination.k8s.io]
    resources: [leases]
    resourceNames: [flexkeeper]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flexkeeper-wait-viewer, namespace: flexkeeper-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flexkeeper-wait-viewer}
subjects: []
