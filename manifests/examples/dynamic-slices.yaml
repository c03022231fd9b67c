# A queue for TPU7x dynamic slicing, and a JobSet on two 2x2x4 Slices. See docs/admin/sources.md.
apiVersion: flexkeeper.dev/v1alpha1
kind: CapacityPolicy
metadata: {name: slices}
spec:
  source: DynamicSlice
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata: {name: slices}
spec:
  controllerName: flexkeeper.dev/capacity
  parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: slices}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ResourceFlavor
metadata: {name: tpu7x}
spec:
  nodeLabels:
    cloud.google.com/gke-tpu-accelerator: tpu7x
  tolerations:
    - {key: google.com/tpu, operator: Exists, effect: NoSchedule}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: ClusterQueue
metadata: {name: slices}
spec:
  namespaceSelector: {}
  resourceGroups:
    - coveredResources: [google.com/tpu]
      flavors:
        - name: tpu7x
          resources:
            - {name: google.com/tpu, nominalQuota: 256} # 64 for each cube.
  admissionChecksStrategy:
    admissionChecks:
      - name: slices
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: LocalQueue
metadata: {name: slices}
spec: {clusterQueue: slices}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: two-slices
  labels:
    kueue.x-k8s.io/queue-name: slices
  annotations:
    alpha.jobset.sigs.k8s.io/exclusive-topology: cloud.google.com/gke-tpu-slice # One Job on each Slice.
spec:
  suspend: true
  replicatedJobs:
    - name: workers
      replicas: 2
      template:
        spec:
          parallelism: 4 # A pod for each host of four chips.
          completions: 4
          backoffLimit: 0
          template:
            metadata:
              annotations:
                cloud.google.com/gke-tpu-slice-topology: 2x2x4
            spec:
              restartPolicy: Never
              hostNetwork: true
              dnsPolicy: ClusterFirstWithHostNet
              nodeSelector:
                cloud.google.com/gke-tpu-accelerator: tpu7x
              containers:
                - name: train
                  image: busybox:1.37
                  command: [sleep, "60"]
                  resources:
                    limits: {google.com/tpu: 4}
