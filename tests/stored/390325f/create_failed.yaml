# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:58:38.947971+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityPolicy
  metadata: {creationTimestamp: '2026-12-31T12:58:35Z', generation: 1, name: tdd0568, resourceVersion: '638', uid: 6ee79218-1c42-4a63-82ba-d19cec6e6807}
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
    retryStrategy: {backoffBaseSeconds: 600, backoffLimitCount: 3, backoffMaxSeconds: 1800}
    runDuration: {maxSeconds: 604800, startupMarginSeconds: 900}
    source: Queued
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:35Z', message: Checks can use this policy., observedGeneration: 1, reason: Active, status: 'True', type: Ready}
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:58:35Z', generation: 1, name: default, resourceVersion: '647', uid: 7b69a375-dbe3-4355-b695-2d327b847d6e}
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
    - {lastTransitionTime: '2026-12-31T12:58:35Z', message: Slots are granted up to the limit., observedGeneration: 1, reason: Granting, status: 'True', type: Ready}
    effectiveLimit: 5
    used: {others: 0, ours: 0}
    waiting: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:58:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tdd0568
    resourceVersion: '640'
    uid: 1c794d6a-933a-45d3-9aef-031821022f91
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: tdd0568}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:35Z', message: flexkeeper serves this check., observedGeneration: 1, reason: Active, status: 'True', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:58:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tdd0568
    resourceVersion: '639'
    uid: 2ae8e102-345c-42ec-a413-5e816ac63cb3
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:58:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tdd0568
    resourceVersion: '666'
    uid: 4ef1ed8e-c517-4186-9430-7082a67f3d9c
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: tdd0568}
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
      - name: tdd0568
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:35Z', message: Can admit new workloads, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: tdd0568
      resources:
      - {borrowed: '0', name: cpu, total: 100m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '1'}
    flavorsUsage:
    - name: tdd0568
      resources:
      - {borrowed: '0', name: cpu, total: '0'}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '0'}
    pendingWorkloads: 0
    reservingWorkloads: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:58:35Z', generation: 1, name: flex, namespace: tdd0568, resourceVersion: '665', uid: 07f2eeb9-192f-45a9-8e7b-743e3da04842}
  spec: {clusterQueue: tdd0568, stopPolicy: None}
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:35Z', message: Can submit new workloads to localQueue, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: tdd0568
      resources:
      - {name: cpu, total: 100m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '1'}
    flavorsUsage:
    - name: tdd0568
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
    creationTimestamp: '2026-12-31T12:58:36Z'
    generation: 2
    name: job-train-ba535-627ac5ba2e
    namespace: tdd0568
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-train-ba535, uid: 8c60e23e-a4d1-4eab-aaa1-c8cda82ce26a}
    resourceVersion: '660'
    uid: 5bacb40e-82eb-4d10-a9c0-d6e40706e0a3
  spec:
    admissionCheck: tdd0568
    arrival: 653
    job: {apiVersion: batch/v1, kind: Job, name: train, uid: f50ce962-2dd2-4aaf-aced-6f88c6273514}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-train-ba535, uid: 8c60e23e-a4d1-4eab-aaa1-c8cda82ce26a}
  status:
    asked: 1 nvidia-l4 for 7d
    capacity:
      generation: 1
      placement: 1b9b4446c4730f6a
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
    - {lastTransitionTime: '2026-12-31T12:58:36Z', message: 'Cannot create the job''s PodTemplate: podtemplates "job-train-ba535-b402c8f22b-1" is forbidden: exceeded
        quota: none, requested: count/podtemplates=1, used: count/podtemplates=0, limited: count/podtemplates=0. Ask an admin to allow it. The job waits at no cost
        in retries. Asking again by 2026-12-31T13:08:37Z.', reason: CreateFailed, status: 'False', type: Ready}
    failures: 0
    fallBacks: 0
    grants: 1
    message: 'Cannot create the job''s PodTemplate: podtemplates "job-train-ba535-b402c8f22b-1" is forbidden: exceeded quota: none, requested: count/podtemplates=1,
      used: count/podtemplates=0, limited: count/podtemplates=0. Ask an admin to allow it. The job waits at no cost in retries. Asking again by 2026-12-31T13:08:37Z.'
    phase: BackingOff
    quarantines: []
    reason: CreateFailed
    renewals: 0
    repairs: 0
    reservation: 0@1798721915
    setback: {at: '2026-12-31T12:58:36Z', generation: 1, message: 'Cannot create the job''s PodTemplate: podtemplates "job-train-ba535-b402c8f22b-1" is forbidden:
        exceeded quota: none, requested: count/podtemplates=1, used: count/podtemplates=0, limited: count/podtemplates=0. Ask an admin to allow it. The job waits
        at no cost in retries.', reason: CreateFailed, retryAt: '2026-12-31T13:08:37Z'}
    usage: {at: '2026-12-31T12:58:36Z', runningSeconds: 0, stoppedSeconds: 0, waitingSeconds: 0}
    waitingSince: '2026-12-31T12:58:36Z'
    waits: 1
    warnings: []
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:58:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: f50ce962-2dd2-4aaf-aced-6f88c6273514}
    name: job-train-ba535
    namespace: tdd0568
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: f50ce962-2dd2-4aaf-aced-6f88c6273514}
    resourceVersion: '663'
    uid: 8c60e23e-a4d1-4eab-aaa1-c8cda82ce26a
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
      clusterQueue: tdd0568
      podSetAssignments:
      - count: 1
        flavors: {cpu: tdd0568, nvidia.com/gpu: tdd0568}
        name: main
        resourceUsage: {cpu: 100m, nvidia.com/gpu: '1'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:58:36Z'
      message: 'Cannot create the job''s PodTemplate: podtemplates "job-train-ba535-b402c8f22b-1" is forbidden: exceeded quota: none, requested: count/podtemplates=1,
        used: count/podtemplates=0, limited: count/podtemplates=0. Ask an admin to allow it. The job waits at no cost in retries. Asking again by 2026-12-31T13:08:37Z.'
      name: tdd0568
      podSetUpdates: []
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:35Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
    - {lastTransitionTime: '2026-12-31T12:58:35Z', message: Quota reserved in ClusterQueue tdd0568, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:58:35Z'
    generation: 1
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: train
    namespace: tdd0568
    resourceVersion: '652'
    uid: f50ce962-2dd2-4aaf-aced-6f88c6273514
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: f50ce962-2dd2-4aaf-aced-6f88c6273514}
    suspend: true
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: f50ce962-2dd2-4aaf-aced-6f88c6273514, batch.kubernetes.io/job-name: train, controller-uid: f50ce962-2dd2-4aaf-aced-6f88c6273514,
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
    - {lastProbeTime: '2026-12-31T12:58:35Z', lastTransitionTime: '2026-12-31T12:58:35Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
