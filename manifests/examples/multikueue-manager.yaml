# The queue of a MultiKueue manager, which needs no flexkeeper. Each worker has flexkeeper and queue.yaml.
# Give Kueue waitForPodsReady.recoveryTimeout: 0s here and on each worker, or it takes a job away during a repair.
apiVersion: kueue.x-k8s.io/v1beta2
kind: MultiKueueCluster
metadata: {name: east}
spec:
  clusterSource:
    kubeConfig: {locationType: Secret, location: east} # In kueue-system, under the key kubeconfig.
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: MultiKueueCluster
metadata: {name: west}
spec:
  clusterSource:
    kubeConfig: {locationType: Secret, location: west}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: MultiKueueConfig
metadata: {name: regions}
spec:
  clusters: [east, west]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: regions}
spec:
  controllerName: kueue.x-k8s.io/multikueue
  parameters: {apiGroup: kueue.x-k8s.io, kind: MultiKueueConfig, name: regions}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: any-region} # With no labels or tolerations: each worker adds its own.
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: flex}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu, memory, ephemeral-storage, nvidia.com/gpu, google.com/tpu]
      flavors:
        - name: any-region
          resources: # The sums of the workers' quotas.
            - {name: cpu, nominalQuota: 200000}
            - {name: memory, nominalQuota: 2000Ti}
            - {name: ephemeral-storage, nominalQuota: 20000Ti}
            - {name: nvidia.com/gpu, nominalQuota: 2000}
            - {name: google.com/tpu, nominalQuota: 2000}
  admissionChecksStrategy:
    admissionChecks:
      - name: regions
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: flex, namespace: default} # Each worker needs one of the same name, in the same namespace.
spec: {clusterQueue: flex}
