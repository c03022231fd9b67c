# A topology-aware flavor that scales from zero nodes.
apiVersion: kueue.x-k8s.io/v1beta2
kind: Topology
metadata: {name: gke}
spec:
  levels: # Kueue ignores a node that lacks any of these labels, so list only those that your machines have.
    - nodeLabel: cloud.google.com/gce-topology-block
    - nodeLabel: cloud.google.com/gce-topology-subblock
    - nodeLabel: cloud.google.com/gce-topology-host
    - nodeLabel: kubernetes.io/hostname
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: flex-start-topology}
spec:
  topologyName: gke
  nodeLabels:
    cloud.google.com/gke-flex-start: "true"
  tolerations:
    - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
---
apiVersion: flexkeeper.dev/v1alpha1
kind: CapacityPolicy
metadata: {name: flex-topology}
spec: {}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: flex-topology}
spec:
  controllerName: flexkeeper.dev/capacity
  parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: flex-topology}
---
# Kueue puts off placing a job only under a check of its own. This one manages a resource that no job uses, so it
# requests nothing and is Ready at once. An empty list would manage everything.
apiVersion: kueue.x-k8s.io/v1beta2
kind: ProvisioningRequestConfig
metadata: {name: delay-placement}
spec:
  provisioningClassName: queued-provisioning.gke.io
  managedResources: [example.com/nothing]
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: delay-placement}
spec:
  controllerName: kueue.x-k8s.io/provisioning-request
  parameters: {apiGroup: kueue.x-k8s.io, kind: ProvisioningRequestConfig, name: delay-placement}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: flex-topology}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [cpu, memory, ephemeral-storage, nvidia.com/gpu]
      flavors:
        - name: flex-start-topology
          resources:
            - {name: cpu, nominalQuota: 100000}
            - {name: memory, nominalQuota: 1000Ti}
            - {name: ephemeral-storage, nominalQuota: 10000Ti} # Autopilot adds this request to every pod.
            - {name: nvidia.com/gpu, nominalQuota: 1000}
  admissionChecksStrategy:
    admissionChecks:
      - name: flex-topology
      - name: delay-placement
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: flex-topology, namespace: default}
spec: {clusterQueue: flex-topology}
