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
# Waiting jobs point their owners to the quota. It holds totals and caps, and names no job.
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
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
---
# explain and status estimate a wait from this history. It names no job, namespace or user.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: flexkeeper-wait-viewer, namespace: flexkeeper-system}
rules:
  - apiGroups: [""]
    resources: [configmaps]
    resourceNames: [flexkeeper-waits]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: flexkeeper-wait-viewer, namespace: flexkeeper-system}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: flexkeeper-wait-viewer}
subjects:
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "system:authenticated"}
