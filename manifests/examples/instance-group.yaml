# A queue for TPU instance groups, and a launcher that leases a 4x4 slice. See docs/admin/sources.md.
apiVersion: flexkeeper.dev/v1alpha1
kind: CapacityPolicy
metadata: {name: groups}
spec:
  source: InstanceGroup
  instanceGroup:
    groups:
      - projects/my-project/zones/us-east5-b/instanceGroupManagers/v6e-16 # Yours.
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: groups}
spec:
  controllerName: flexkeeper.dev/capacity
  parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: groups}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: launchers}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: groups}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu, memory, ephemeral-storage]
      flavors:
        - name: launchers
          resources:
            - {name: cpu, nominalQuota: 100}
            - {name: memory, nominalQuota: 1Ti}
            - {name: ephemeral-storage, nominalQuota: 10Ti} # Autopilot adds this request to every pod.
  admissionChecksStrategy:
    admissionChecks:
      - name: groups
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: groups}
spec: {clusterQueue: groups}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: launcher
  labels:
    kueue.x-k8s.io/queue-name: groups
  annotations:
    flexkeeper.dev/tpu-topology: 4x4
spec:
  suspend: true
  backoffLimit: 0
  template:
    spec:
      restartPolicy: Never
      containers:
        - name: launcher
          image: busybox:1.37
          command: [sh, -c, 'echo "Drive the VMs of $GROUP in $ZONE from here."']
          env:
            - name: GROUP
              valueFrom:
                fieldRef: {fieldPath: "metadata.annotations['flexkeeper.dev/instance-group-name']"}
            - name: ZONE
              valueFrom:
                fieldRef: {fieldPath: "metadata.annotations['flexkeeper.dev/instance-group-zone']"}
          resources:
            requests: {cpu: 100m}
