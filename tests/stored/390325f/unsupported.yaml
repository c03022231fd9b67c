# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:52:41.149290+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityPolicy
  metadata: {creationTimestamp: '2026-12-31T12:52:37Z', generation: 1, name: tfcc641, resourceVersion: '1879', uid: e746bb7b-7553-4424-b642-42c3b5319bc4}
  spec:
    dynamicSlice: {allowDegraded: false, formationTimeoutSeconds: 300, quarantineSeconds: 1800}
    holdSeconds: 3600
    instanceGroup: {activationTimeoutSeconds: 86400, maxInstances: 64}
    nodeByNode: {taintEndingNodes: true}
    podSetUpdates: {}
    preflight: {}
    provisioningClassName: queued-provisioning.gke.io
    recycling: {action: Warn, graceSeconds: 300, handover: Pause, maxLeadTimeSeconds: 604800, onOverrun: Warn, stopMarginSeconds: 60}
    repair: {askForAllAfterSeconds: 3600, maintenanceNotReadySeconds: 3600, maxIdleSeconds: 86400, maxSpareNodes: 1, notReadySeconds: 300, scope: MissingNodes}
    retryStrategy: {backoffBaseSeconds: 1, backoffLimitCount: 3, backoffMaxSeconds: 1}
    runDuration: {maxSeconds: 604800, startupMarginSeconds: 900}
    source: Queued
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:37Z', message: Checks can use this policy., observedGeneration: 1, reason: Active, status: 'True', type: Ready}
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:52:37Z', generation: 1, name: default, resourceVersion: '1891', uid: 124c8ede-0598-4058-93a3-9d2b82ae19e4}
  spec:
    cancelCooldownSeconds: 1
    gatherSeconds: 3600
    headroom: 0
    limit: 5
    obtainabilityZones: 4
    perAccelerator: {}
    perNamespace: {}
    refusalBackoff: {pauseSeconds: 60, probeBaseSeconds: 600, probeMaxSeconds: 14400}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:37Z', message: Slots are granted up to the limit., observedGeneration: 1, reason: Granting, status: 'True', type: Ready}
    effectiveLimit: 5
    used: {others: 0, ours: 0}
    waiting: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:52:37Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tfcc641
    resourceVersion: '1883'
    uid: 4aeeb136-ed42-437a-9ea6-eef9bf2396ef
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: tfcc641}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:37Z', message: flexkeeper serves this check., observedGeneration: 1, reason: Active, status: 'True', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:52:37Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tfcc641
    resourceVersion: '1881'
    uid: 6413df95-3f4c-4506-86fa-695500d21a6f
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:52:37Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tfcc641
    resourceVersion: '1905'
    uid: 0369d712-d9e9-4be2-9260-6f149ca010f1
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: tfcc641}
    concurrentAdmissionPolicy:
      migration: {mode: TryPreferredFlavors}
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
      - name: tfcc641
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:37Z', message: Can admit new workloads, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: tfcc641
      resources:
      - {borrowed: '0', name: cpu, total: 100m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '1'}
    flavorsUsage:
    - name: tfcc641
      resources:
      - {borrowed: '0', name: cpu, total: '0'}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '0'}
    pendingWorkloads: 0
    reservingWorkloads: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:52:37Z', generation: 1, name: flex, namespace: tfcc641, resourceVersion: '1904', uid: 1ee3e8f2-08f4-4d4a-8351-25705441b1a1}
  spec: {clusterQueue: tfcc641, stopPolicy: None}
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:37Z', message: Can submit new workloads to localQueue, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: tfcc641
      resources:
      - {name: cpu, total: 100m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '1'}
    flavorsUsage:
    - name: tfcc641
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
    creationTimestamp: '2026-12-31T12:52:38Z'
    generation: 1
    name: job-train-variant-tfcc641-d3f47-329d42dcfc
    namespace: tfcc641
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-train-variant-tfcc641-d3f47, uid: a74bb798-929b-4a5a-9b80-2cf2e67d73c1}
    resourceVersion: '1902'
    uid: c4640da7-8d35-4e2d-b2b4-4f2400f43308
  spec:
    admissionCheck: tfcc641
    arrival: 1896
    job: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-train-3f834, uid: 1e319a8c-4394-4320-9a6f-a69d6f11101c}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-train-variant-tfcc641-d3f47, uid: a74bb798-929b-4a5a-9b80-2cf2e67d73c1}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:38Z', message: 'Under concurrent admission Kueue passes no admission check''s updates on to the job, so its pods could
        not be sent to their nodes, and none are requested. Ask an admin to remove the ClusterQueue''s concurrentAdmissionPolicy, or use another queue.', reason: Unsupported,
      status: 'False', type: Ready}
    failures: 0
    fallBacks: 0
    grants: 0
    message: Under concurrent admission Kueue passes no admission check's updates on to the job, so its pods could not be sent to their nodes, and none are requested.
      Ask an admin to remove the ClusterQueue's concurrentAdmissionPolicy, or use another queue.
    phase: Waiting
    quarantines: []
    reason: Unsupported
    renewals: 0
    repairs: 0
    reservation: 0@1798721558
    usage: {at: '2026-12-31T12:52:38Z', runningSeconds: 0, stoppedSeconds: 0, waitingSeconds: 0}
    waitingSince: '2026-12-31T12:52:38Z'
    waits: 0
    warnings: []
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:52:38Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/concurrent-admission-parent: 'true', kueue.x-k8s.io/job-uid: 9c8ceb9a-72bd-4362-814f-b26b878ed763}
    name: job-train-3f834
    namespace: tfcc641
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: 9c8ceb9a-72bd-4362-814f-b26b878ed763}
    resourceVersion: '1897'
    uid: 1e319a8c-4394-4320-9a6f-a69d6f11101c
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
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:38Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    annotations: {kueue.x-k8s.io/workload-allowed-resource-flavors: tfcc641}
    creationTimestamp: '2026-12-31T12:52:38Z'
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 9c8ceb9a-72bd-4362-814f-b26b878ed763}
    name: job-train-variant-tfcc641-d3f47
    namespace: tfcc641
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, blockOwnerDeletion: true, controller: true, kind: Workload, name: job-train-3f834, uid: 1e319a8c-4394-4320-9a6f-a69d6f11101c}
    resourceVersion: '1903'
    uid: a74bb798-929b-4a5a-9b80-2cf2e67d73c1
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
    preemptionGates:
    - {name: kueue.x-k8s.io/concurrent-admission}
    priority: 0
    queueName: flex
  status:
    admission:
      clusterQueue: tfcc641
      podSetAssignments:
      - count: 1
        flavors: {cpu: tfcc641, nvidia.com/gpu: tfcc641}
        name: main
        resourceUsage: {cpu: 100m, nvidia.com/gpu: '1'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:52:38Z'
      message: Under concurrent admission Kueue passes no admission check's updates on to the job, so its pods could not be sent to their nodes, and none are requested.
        Ask an admin to remove the ClusterQueue's concurrentAdmissionPolicy, or use another queue.
      name: tfcc641
      podSetUpdates: []
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:38Z', message: Quota reserved in ClusterQueue tfcc641, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:52:38Z'
    generation: 1
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: train
    namespace: tfcc641
    resourceVersion: '1890'
    uid: 9c8ceb9a-72bd-4362-814f-b26b878ed763
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 9c8ceb9a-72bd-4362-814f-b26b878ed763}
    suspend: true
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 9c8ceb9a-72bd-4362-814f-b26b878ed763, batch.kubernetes.io/job-name: train, controller-uid: 9c8ceb9a-72bd-4362-814f-b26b878ed763,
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
    - {lastProbeTime: '2026-12-31T12:52:38Z', lastTransitionTime: '2026-12-31T12:52:38Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
