# A whole queue: jobs that ask for GPUs or TPUs wait for flex-start capacity; CPU-only jobs do not.
apiVersion: flexkeeper.dev/v1alpha1
kind: ResizeRequestQuota
metadata: {name: default}
spec:
  limit: 100 # This cluster's share of the region's ACTIVE_RESIZE_REQUESTS.
---
apiVersion: flexkeeper.dev/v1alpha1
kind: CapacityPolicy
metadata: {name: flex}
spec:
  managedResources: [nvidia.com/gpu, google.com/tpu]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: flex}
spec:
  controllerName: flexkeeper.dev/capacity
  parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: flex}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: ordinary}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: flex-start}
spec:
  nodeLabels:
    cloud.google.com/gke-flex-start: "true" # Without it, a pool that GKE creates is not flex-start.
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: flex-start-tpu} # Apart, as Autopilot refuses the GPU toleration on a pod without GPUs.
spec:
  nodeLabels:
    cloud.google.com/gke-flex-start: "true"
  tolerations:
    - {key: google.com/tpu, operator: Exists, effect: NoSchedule}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: flex}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu, memory, ephemeral-storage] # Apart, so that CPU-only pods do not select flex-start nodes.
      flavors:
        - name: ordinary
          resources:
            - {name: cpu, nominalQuota: 100000}
            - {name: memory, nominalQuota: 1000Ti}
            - {name: ephemeral-storage, nominalQuota: 10000Ti} # Autopilot adds this request to every pod.
    - coveredResources: [nvidia.com/gpu]
      flavors:
        - name: flex-start
          resources:
            - {name: nvidia.com/gpu, nominalQuota: 1000}
    - coveredResources: [google.com/tpu]
      flavors:
        - name: flex-start-tpu
          resources:
            - {name: google.com/tpu, nominalQuota: 1000}
  admissionChecksStrategy:
    admissionChecks:
      - name: flex
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: flex, namespace: default}
spec: {clusterQueue: flex}
