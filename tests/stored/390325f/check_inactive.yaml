# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:52:35.848459+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:52:32Z', generation: 1, name: default, resourceVersion: '1815', uid: e94a39b5-83b2-46cc-bdc1-698f5eaed8a3}
  spec:
    cancelCooldownSeconds: 1
    gatherSeconds: 3600
    headroom: 0
    limit: 0
    obtainabilityZones: 4
    perAccelerator: {}
    perNamespace: {}
    refusalBackoff: {pauseSeconds: 60, probeBaseSeconds: 600, probeMaxSeconds: 14400}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:32Z', message: 'The limit less headroom is 0, so every job that needs a slot waits.', observedGeneration: 1, reason: LimitIsZero,
      status: 'False', type: Ready}
    effectiveLimit: 0
    used: {others: 0, ours: 0}
    waiting: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:52:32Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t9eec95
    resourceVersion: '1830'
    uid: 6c7b83a0-71f8-4f09-ad6e-a26c8bdd10b5
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: t9eec95}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:32Z', message: 'CapacityPolicy t9eec95 does not exist. Create it, or correct spec.parameters.', observedGeneration: 1,
      reason: BadParametersRef, status: 'False', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:52:32Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t9eec95
    resourceVersion: '1809'
    uid: 8b01f094-8563-44c9-a9e1-d8d654b29245
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:52:32Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t9eec95
    resourceVersion: '1837'
    uid: fb5026e1-d8de-40c5-8987-63e73cf8434e
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: t9eec95}
    flavorFungibility: {whenCanBorrow: MayStopSearch, whenCanPreempt: TryNextFlavor}
    namespaceSelector: {}
    preemption:
      borrowWithinCohort: {policy: Never}
      reclaimWithinCohort: Never
      withinClusterQueue: Never
    queueingStrategy: BestEffortFIFO
    resourceGroups:
    - coveredResources: [cpu, memory, nvidia.com/gpu, google.com/tpu]
      flavors:
      - name: t9eec95
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:33Z', message: 'Can''t admit new workloads: references inactive AdmissionCheck(s): t9eec95.', observedGeneration: 1,
      reason: AdmissionCheckInactive, status: 'False', type: Active}
    flavorsReservation:
    - name: t9eec95
      resources:
      - {borrowed: '0', name: cpu, total: 100m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '1'}
    flavorsUsage:
    - name: t9eec95
      resources:
      - {borrowed: '0', name: cpu, total: '0'}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '0'}
    pendingWorkloads: 0
    reservingWorkloads: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:52:32Z', generation: 1, name: flex, namespace: t9eec95, resourceVersion: '1838', uid: 22934355-1947-4335-a2ec-87b704850fa6}
  spec: {clusterQueue: t9eec95, stopPolicy: None}
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:33Z', message: Can't submit new workloads to clusterQueue, observedGeneration: 1, reason: ClusterQueueIsInactive, status: 'False',
      type: Active}
    flavorsReservation:
    - name: t9eec95
      resources:
      - {name: cpu, total: 100m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '1'}
    flavorsUsage:
    - name: t9eec95
      resources:
      - {name: cpu, total: '0'}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '0'}
    pendingWorkloads: 0
    reservingWorkloads: 1
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:52:32Z'
    generation: 2
    name: job-train-7686f-1957e54ecf
    namespace: t9eec95
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-train-7686f, uid: a35ff9fc-2e1c-42d6-81e9-349da49bb71f}
    resourceVersion: '1831'
    uid: d24f6cfc-608d-4a32-92ab-82ec75a4b75a
  spec:
    admissionCheck: t9eec95
    arrival: 1820
    job: {apiVersion: batch/v1, kind: Job, name: train, uid: d30db9b0-59b4-4b6b-87cd-81d711cb8863}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-train-7686f, uid: a35ff9fc-2e1c-42d6-81e9-349da49bb71f}
  status:
    asked: 1 nvidia-l4 for 7d
    capacity:
      generation: 1
      placement: 75157df7a4884d11
      requests:
      - accelerator: nvidia-l4
        count: 1
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        slots: 1
        slotsHeld: 0
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:32Z', message: 'AdmissionCheck t9eec95 is inactive, which an admin must mend: CapacityPolicy t9eec95 does not exist.
        Create it, or correct spec.parameters.', reason: CheckInactive, status: 'False', type: Ready}
    failures: 0
    fallBacks: 0
    grants: 0
    message: 'AdmissionCheck t9eec95 is inactive, which an admin must mend: CapacityPolicy t9eec95 does not exist. Create it, or correct spec.parameters.'
    phase: Waiting
    quarantines: []
    reason: CheckInactive
    renewals: 0
    repairs: 0
    reservation: 0@1798721552
    usage: {at: '2026-12-31T12:52:32Z', runningSeconds: 0, stoppedSeconds: 0, waitingSeconds: 0}
    waitingSince: '2026-12-31T12:52:32Z'
    waits: 0
    warnings: []
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:52:32Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: d30db9b0-59b4-4b6b-87cd-81d711cb8863}
    name: job-train-7686f
    namespace: t9eec95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: d30db9b0-59b4-4b6b-87cd-81d711cb8863}
    resourceVersion: '1834'
    uid: a35ff9fc-2e1c-42d6-81e9-349da49bb71f
  spec:
    active: true
    podSets:
    - count: 1
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: train}
        spec:
          containers:
          - image: busybox
            imagePullPolicy: Always
            name: main
            resources:
              limits: {nvidia.com/gpu: '1'}
              requests: {cpu: 100m}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
          restartPolicy: Never
          schedulerName: default-scheduler
          securityContext: {}
          terminationGracePeriodSeconds: 30
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: flex
  status:
    admission:
      clusterQueue: t9eec95
      podSetAssignments:
      - count: 1
        flavors: {cpu: t9eec95, nvidia.com/gpu: t9eec95}
        name: main
        resourceUsage: {cpu: 100m, nvidia.com/gpu: '1'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:52:32Z'
      message: 'AdmissionCheck t9eec95 is inactive, which an admin must mend: CapacityPolicy t9eec95 does not exist. Create it, or correct spec.parameters.'
      name: t9eec95
      podSetUpdates: []
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:32Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-31T12:52:32Z', message: Quota reserved in ClusterQueue t9eec95, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:52:32Z'
    generation: 1
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: train
    namespace: t9eec95
    resourceVersion: '1818'
    uid: d30db9b0-59b4-4b6b-87cd-81d711cb8863
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: d30db9b0-59b4-4b6b-87cd-81d711cb8863}
    suspend: true
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: d30db9b0-59b4-4b6b-87cd-81d711cb8863, batch.kubernetes.io/job-name: train, controller-uid: d30db9b0-59b4-4b6b-87cd-81d711cb8863,
          job-name: train}
      spec:
        containers:
        - image: busybox
          imagePullPolicy: Always
          name: main
          resources:
            limits: {nvidia.com/gpu: '1'}
            requests: {cpu: 100m}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - {lastProbeTime: '2026-12-31T12:52:32Z', lastTransitionTime: '2026-12-31T12:52:32Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
