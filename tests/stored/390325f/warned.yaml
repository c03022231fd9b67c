# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:58:32.093732+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityPolicy
  metadata: {creationTimestamp: '2026-12-31T12:58:20Z', generation: 1, name: t173093, resourceVersion: '307', uid: 1ec19531-c2ac-46c0-8659-3396ba84dbe4}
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
    - {lastTransitionTime: '2026-12-31T12:58:20Z', message: Checks can use this policy., observedGeneration: 1, reason: Active, status: 'True', type: Ready}
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:58:20Z', generation: 1, name: default, resourceVersion: '471', uid: d3335bcf-fba4-4480-83b5-54f7d7b2bc0f}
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
    - {lastTransitionTime: '2026-12-31T12:58:21Z', message: Slots are granted up to the limit., observedGeneration: 1, reason: Granting, status: 'True', type: Ready}
    effectiveLimit: 5
    used: {others: 0, ours: 0}
    waiting: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:58:20Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t173093
    resourceVersion: '310'
    uid: 7b8fae82-2f5a-4919-9a81-464a4fd92e83
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: t173093}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:20Z', message: flexkeeper serves this check., observedGeneration: 1, reason: Active, status: 'True', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:58:20Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t173093
    resourceVersion: '309'
    uid: 6d8f689a-4faa-479e-8937-fcdab07dbe72
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:58:20Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t173093
    resourceVersion: '547'
    uid: 48d8dfc0-ea43-4dc2-92e8-40447c349383
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: t173093}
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
      - name: t173093
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 3
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:20Z', message: Can admit new workloads, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t173093
      resources:
      - {borrowed: '0', name: cpu, total: 600m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '6'}
    flavorsUsage:
    - name: t173093
      resources:
      - {borrowed: '0', name: cpu, total: 600m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '6'}
    pendingWorkloads: 0
    reservingWorkloads: 3
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:58:20Z', generation: 1, name: flex, namespace: t173093, resourceVersion: '546', uid: 361600ae-cd1f-41ef-95d3-da781394d4e2}
  spec: {clusterQueue: t173093, stopPolicy: None}
  status:
    admittedWorkloads: 3
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:20Z', message: Can submit new workloads to localQueue, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t173093
      resources:
      - {name: cpu, total: 600m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '6'}
    flavorsUsage:
    - name: t173093
      resources:
      - {name: cpu, total: 600m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '6'}
    pendingWorkloads: 0
    reservingWorkloads: 3
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 3
    name: job-ending-7ce5e-806730290a
    namespace: t173093
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-ending-7ce5e, uid: a595eff2-6f77-4ee4-97a0-1d9330ab1e16}
    resourceVersion: '506'
    uid: 907137e7-e482-4eec-9d3f-719c919f0bfb
  spec:
    admissionCheck: t173093
    arrival: 330
    job: {apiVersion: batch/v1, kind: Job, name: ending, uid: a966966f-f72f-4c46-aac0-90a2bb7deb23}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-ending-7ce5e, uid: a595eff2-6f77-4ee4-97a0-1d9330ab1e16}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      placement: 7ca9708f4655758e
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:45:04Z'
        grantedAt: '2026-12-31T12:58:22Z'
        name: job-ending-7ce5e-2c663ea431-1
        nodeLabel: gke-t173093-job-ending-7ce5e-2c6-c560e589928942ad
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:58:23Z'
        slots: 1
        slotsHeld: 0
        uid: 4e8c67ae-2b2f-4e31-a641-a24295300fa6
        whole: true
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
      warned: true
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: 'The job''s nodes end at 2026-12-31T15:45:04Z, and GKE will not replace them. Finish or write a checkpoint
        before then.', reason: NodesEnding, status: 'True', type: Ready}
    expiresAt: '2026-12-31T15:45:04Z'
    failures: 0
    fallBacks: 0
    grants: 1
    message: The job's nodes end at 2026-12-31T15:45:04Z, and GKE will not replace them. Finish or write a checkpoint before then.
    phase: Ready
    quarantines: []
    reason: NodesEnding
    renewals: 0
    repairs: 0
    reservation: 0@1798721901
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 2}
      at: '2026-12-31T12:58:24Z'
      runningSeconds: 1
      stoppedSeconds: 0
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:58:22Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 3
    name: job-lost-822fd-af7e8df184
    namespace: t173093
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-lost-822fd, uid: a4c29d43-f60c-4190-ae0e-0757ca26f39e}
    resourceVersion: '500'
    uid: e8715044-e1ce-4c8e-b39c-2caf273f7e83
  spec:
    admissionCheck: t173093
    arrival: 336
    job: {apiVersion: batch/v1, kind: Job, name: lost, uid: d61e1e68-382d-4daa-b7b1-54d5590efd08}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-lost-822fd, uid: a4c29d43-f60c-4190-ae0e-0757ca26f39e}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      placement: 7ca9708f4655758e
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:45:04Z'
        grantedAt: '2026-12-31T12:58:22Z'
        missingNodes: 1
        name: job-lost-822fd-e48c7337a3-1
        nodeLabel: gke-t173093-job-lost-822fd-e48c7-8ad364a31290d37f
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:58:23Z'
        slots: 1
        slotsHeld: 0
        uid: 1f130229-89de-449d-9b0d-c4eb400cdfa1
        whole: true
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:24Z', message: 'The job has lost 1 node. It does not renew, so none is replaced, and the rest are billed. If it can resume
        from a checkpoint, annotate it with flexkeeper.dev/renew: "true", or else delete it.', reason: NodeLost, status: 'False', type: Ready}
    expiresAt: '2026-12-31T15:45:04Z'
    failures: 0
    fallBacks: 0
    grants: 1
    lostNodes: 1
    message: 'The job has lost 1 node. It does not renew, so none is replaced, and the rest are billed. If it can resume from a checkpoint, annotate it with flexkeeper.dev/renew:
      "true", or else delete it.'
    phase: Ready
    quarantines: []
    reason: NodeLost
    renewals: 0
    repairs: 0
    reservation: 0@1798721901
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 0}
      at: '2026-12-31T12:58:24Z'
      runningSeconds: 0
      stoppedSeconds: 0
      waitingSeconds: 2
    waitingSince: '2026-12-31T12:58:22Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    generation: 3
    name: job-maintained-1852a-a6cbffed1c
    namespace: t173093
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-maintained-1852a, uid: 8295af19-4d40-4365-b333-fe140bba7200}
    resourceVersion: '503'
    uid: 1963dfe4-f99d-47d4-810e-d52bc90e1d72
  spec:
    admissionCheck: t173093
    arrival: 325
    job: {apiVersion: batch/v1, kind: Job, name: maintained, uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-maintained-1852a, uid: 8295af19-4d40-4365-b333-fe140bba7200}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      placement: 7ca9708f4655758e
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:45:03Z'
        grantedAt: '2026-12-31T12:58:21Z'
        name: job-maintained-1852a-e576db5b6d-1
        nodeLabel: gke-t173093-job-maintained-1852a-f854add0294a8fa4
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:58:22Z'
        slots: 1
        slotsHeld: 0
        uid: 54029783-a0af-450d-9306-ba08d40add22
        whole: true
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: 'Google will stop node gke-sandbox-l4-queued-4e45 for maintenance at 2026-12-31T13:28:25Z. Finish or write
        a checkpoint before then. If it can resume from a checkpoint, annotate it with flexkeeper.dev/renew: "true", and it is moved first.', reason: Maintenance,
      status: 'True', type: Ready}
    expiresAt: '2026-12-31T13:28:25Z'
    failures: 0
    fallBacks: 0
    grants: 1
    message: 'Google will stop node gke-sandbox-l4-queued-4e45 for maintenance at 2026-12-31T13:28:25Z. Finish or write a checkpoint before then. If it can resume
      from a checkpoint, annotate it with flexkeeper.dev/renew: "true", and it is moved first.'
    phase: Ready
    quarantines: []
    reason: Maintenance
    renewals: 0
    repairs: 0
    reservation: 0@1798721901
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 2}
      at: '2026-12-31T12:58:24Z'
      runningSeconds: 1
      stoppedSeconds: 0
      waitingSeconds: 2
    waitingSince: '2026-12-31T12:58:21Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:58:23Z'
    generation: 6
    name: job-revoked-e8477-8a890a9bb6
    namespace: t173093
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-revoked-e8477, uid: 6ccacd58-69c7-46dd-b963-f427e307d0ec}
    resourceVersion: '532'
    uid: b4259336-a741-406c-bc1e-09fc4ffafeb8
  spec:
    admissionCheck: t173093
    arrival: 337
    job: {apiVersion: batch/v1, kind: Job, name: revoked, uid: 6ab022db-22e8-4620-a223-a634413d6da0}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-revoked-e8477, uid: 6ccacd58-69c7-46dd-b963-f427e307d0ec}
  status:
    asked: 2 nvidia-l4 for 7d
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:29Z', message: 'The job''s nodes have reached the end of their run duration.  Ask for longer with the maxRunDurationSeconds
        annotation, or for fresh nodes with flexkeeper.dev/renew: "true", and resume from a checkpoint. To try again, run flexkeeper retry, delete a Job''s or JobSet''s
        Workload, or submit the job anew.', reason: CapacityRevoked, status: 'False', type: Ready}
    failures: 0
    fallBacks: 0
    grants: 1
    message: 'The job''s nodes have reached the end of their run duration.  Ask for longer with the maxRunDurationSeconds annotation, or for fresh nodes with flexkeeper.dev/renew:
      "true", and resume from a checkpoint. To try again, run flexkeeper retry, delete a Job''s or JobSet''s Workload, or submit the job anew.'
    phase: Rejected
    quarantines: []
    reason: CapacityRevoked
    renewals: 0
    repairs: 0
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 10}
      at: '2026-12-31T12:58:29Z'
      runningSeconds: 5
      stoppedSeconds: 0
      waitingSeconds: 1
    waits: 0
    warnings: []
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 907137e7-e482-4eec-9d3f-719c919f0bfb}
    name: job-ending-7ce5e-2c663ea431-1
    namespace: t173093
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-ending-7ce5e-806730290a, uid: 907137e7-e482-4eec-9d3f-719c919f0bfb}
    resourceVersion: '405'
    uid: 4e8c67ae-2b2f-4e31-a641-a24295300fa6
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-ending-7ce5e-2c663ea431-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-ending-7ce5e-2c663ea431-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t173093-job-ending-7ce5e-2c6-c560e589928942ad, SelectedZone: us-central1-b}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: e8715044-e1ce-4c8e-b39c-2caf273f7e83}
    name: job-lost-822fd-e48c7337a3-1
    namespace: t173093
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-lost-822fd-af7e8df184, uid: e8715044-e1ce-4c8e-b39c-2caf273f7e83}
    resourceVersion: '433'
    uid: 1f130229-89de-449d-9b0d-c4eb400cdfa1
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-lost-822fd-e48c7337a3-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-c-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-lost-822fd-e48c7337a3-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t173093-job-lost-822fd-e48c7-8ad364a31290d37f, SelectedZone: us-central1-c}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 1963dfe4-f99d-47d4-810e-d52bc90e1d72}
    name: job-maintained-1852a-e576db5b6d-1
    namespace: t173093
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-maintained-1852a-a6cbffed1c, uid: 1963dfe4-f99d-47d4-810e-d52bc90e1d72}
    resourceVersion: '383'
    uid: 54029783-a0af-450d-9306-ba08d40add22
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-maintained-1852a-e576db5b6d-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:22Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:58:22Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-a-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-maintained-1852a-e576db5b6d-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t173093-job-maintained-1852a-f854add0294a8fa4,
      SelectedZone: us-central1-a}
- apiVersion: v1
  kind: PodTemplate
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 907137e7-e482-4eec-9d3f-719c919f0bfb}
    name: job-ending-7ce5e-2c663ea431-1
    namespace: t173093
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-ending-7ce5e-806730290a, uid: 907137e7-e482-4eec-9d3f-719c919f0bfb}
    resourceVersion: '362'
    uid: 74f11546-72d2-4fed-9461-bb9902a8c22e
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: ending}
    spec:
      containers:
      - image: busybox
        imagePullPolicy: Always
        name: main
        resources:
          limits: {nvidia.com/gpu: '1'}
          requests: {cpu: 100m, nvidia.com/gpu: '1'}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      tolerations:
      - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
      - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: v1
  kind: PodTemplate
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: e8715044-e1ce-4c8e-b39c-2caf273f7e83}
    name: job-lost-822fd-e48c7337a3-1
    namespace: t173093
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-lost-822fd-af7e8df184, uid: e8715044-e1ce-4c8e-b39c-2caf273f7e83}
    resourceVersion: '368'
    uid: 774029d8-0808-4db0-93b3-e3a082ec90d8
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: lost}
    spec:
      containers:
      - image: busybox
        imagePullPolicy: Always
        name: main
        resources:
          limits: {nvidia.com/gpu: '1'}
          requests: {cpu: 100m, nvidia.com/gpu: '1'}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      tolerations:
      - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
      - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: v1
  kind: PodTemplate
  metadata:
    creationTimestamp: '2026-12-31T12:58:22Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 1963dfe4-f99d-47d4-810e-d52bc90e1d72}
    name: job-maintained-1852a-e576db5b6d-1
    namespace: t173093
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-maintained-1852a-a6cbffed1c, uid: 1963dfe4-f99d-47d4-810e-d52bc90e1d72}
    resourceVersion: '345'
    uid: bed9febf-7fb4-4bf0-aff7-0212a5d3300d
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: maintained}
    spec:
      containers:
      - image: busybox
        imagePullPolicy: Always
        name: main
        resources:
          limits: {nvidia.com/gpu: '1'}
          requests: {cpu: 100m, nvidia.com/gpu: '1'}
        terminationMessagePath: /dev/termination-log
        terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
      restartPolicy: Never
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
      tolerations:
      - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
      - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23}
    name: job-ending-7ce5e
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: ending, uid: a966966f-f72f-4c46-aac0-90a2bb7deb23}
    resourceVersion: '513'
    uid: a595eff2-6f77-4ee4-97a0-1d9330ab1e16
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: ending}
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
      clusterQueue: t173093
      podSetAssignments:
      - count: 2
        flavors: {cpu: t173093, nvidia.com/gpu: t173093}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:58:23Z'
      message: GKE has provided 2 nvidia-l4 for 7d (request job-ending-7ce5e-2c663ea431-1).
      name: t173093
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-ending-7ce5e-2c663ea431-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a595eff2-6f77-4ee4-97a0-1d9330ab1e16}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:21Z', message: Quota reserved in ClusterQueue t173093, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:58:25Z', message: All pods reached readiness and the workload is running, observedGeneration: 1, reason: Started, status: 'True',
      type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08}
    name: job-lost-822fd
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: lost, uid: d61e1e68-382d-4daa-b7b1-54d5590efd08}
    resourceVersion: '450'
    uid: a4c29d43-f60c-4190-ae0e-0757ca26f39e
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: lost}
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
      clusterQueue: t173093
      podSetAssignments:
      - count: 2
        flavors: {cpu: t173093, nvidia.com/gpu: t173093}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:58:24Z'
      message: GKE has provided 2 nvidia-l4 for 7d (request job-lost-822fd-e48c7337a3-1).
      name: t173093
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-lost-822fd-e48c7337a3-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a4c29d43-f60c-4190-ae0e-0757ca26f39e}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:21Z', message: Quota reserved in ClusterQueue t173093, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:58:24Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:58:21Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7}
    name: job-maintained-1852a
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: maintained, uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7}
    resourceVersion: '496'
    uid: 8295af19-4d40-4365-b333-fe140bba7200
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: maintained}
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
      clusterQueue: t173093
      podSetAssignments:
      - count: 2
        flavors: {cpu: t173093, nvidia.com/gpu: t173093}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:58:23Z'
      message: GKE has provided 2 nvidia-l4 for 7d (request job-maintained-1852a-e576db5b6d-1).
      name: t173093
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-1852a-e576db5b6d-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 8295af19-4d40-4365-b333-fe140bba7200}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:21Z', message: Quota reserved in ClusterQueue t173093, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:58:23Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:58:24Z', message: All pods reached readiness and the workload is running, observedGeneration: 1, reason: Started, status: 'True',
      type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 2
    labels: {kueue.x-k8s.io/job-uid: 6ab022db-22e8-4620-a223-a634413d6da0}
    name: job-revoked-e8477
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: revoked, uid: 6ab022db-22e8-4620-a223-a634413d6da0}
    resourceVersion: '545'
    uid: 6ccacd58-69c7-46dd-b963-f427e307d0ec
  spec:
    active: false
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: revoked}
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
    accumulatedPastExecutionTimeSeconds: 5
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:58:29Z'
      message: 'Reset to Pending after eviction. Previously: Rejected'
      name: t173093
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-revoked-e8477-6307f90069-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 6ccacd58-69c7-46dd-b963-f427e307d0ec}
        name: main
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:58:29Z', message: 'The workload is deactivated due to AdmissionCheck in Rejected state: "t173093" (The job''s nodes have
        reached the end of their run duration.  Ask for longer with the maxRunDurationSeconds annotation, or for fresh nodes with flexkeeper.dev/renew: "true", and
        resume from a checkpoint. To try again, run flexkeeper retry, delete a Job''s or JobSet''s Workload, or submit the job anew.)', observedGeneration: 2, reason: Pending,
      status: 'False', type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:58:29Z', message: 'The workload is deactivated due to AdmissionCheck in Rejected state: "t173093" (The job''s nodes have
        reached the end of their run duration.  Ask for longer with the maxRunDurationSeconds annotation, or for fresh nodes with flexkeeper.dev/renew: "true", and
        resume from a checkpoint. To try again, run flexkeeper retry, delete a Job''s or JobSet''s Workload, or submit the job anew.)', observedGeneration: 2, reason: DeactivatedDueToAdmissionCheck,
      status: 'True', type: Evicted}
    - {lastTransitionTime: '2026-12-31T12:58:29Z', message: The workload has no reservation and not all checks ready, observedGeneration: 2, reason: NoReservationUnsatisfiedChecks,
      status: 'False', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:58:29Z', message: 'The workload is deactivated due to AdmissionCheck in Rejected state: "t173093" (The job''s nodes have
        reached the end of their run duration.  Ask for longer with the maxRunDurationSeconds annotation, or for fresh nodes with flexkeeper.dev/renew: "true", and
        resume from a checkpoint. To try again, run flexkeeper retry, delete a Job''s or JobSet''s Workload, or submit the job anew.)', observedGeneration: 2, reason: DeactivatedDueToAdmissionCheck,
      status: 'False', type: Requeued}
    - {lastTransitionTime: '2026-12-31T12:58:29Z', message: Not all pods are ready or succeeded, observedGeneration: 2, reason: WaitForStart, status: 'False', type: PodsReady}
    schedulingStats:
      evictions:
      - {count: 1, reason: Deactivated, underlyingCause: AdmissionCheck}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {flexkeeper.dev/lead-time-seconds: '10000'}
    creationTimestamp: '2026-12-31T12:58:21Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: ending
    namespace: t173093
    resourceVersion: '512'
    uid: a966966f-f72f-4c46-aac0-90a2bb7deb23
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podFailurePolicy:
      rules:
      - action: Ignore
        onPodConditions:
        - {status: 'True', type: DisruptionTarget}
    podReplacementPolicy: Failed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23}
    suspend: false
    template:
      metadata:
        annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-ending-7ce5e-2c663ea431-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
          kueue.x-k8s.io/workload: job-ending-7ce5e}
        labels: {batch.kubernetes.io/controller-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23, batch.kubernetes.io/job-name: ending, controller-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a595eff2-6f77-4ee4-97a0-1d9330ab1e16, job-name: ending, kueue.x-k8s.io/cluster-queue-name: t173093,
          kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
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
        tolerations:
        - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
        - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
  status:
    active: 2
    conditions:
    - {lastProbeTime: '2026-12-31T12:58:24Z', lastTransitionTime: '2026-12-31T12:58:24Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 2
    startTime: '2026-12-31T12:58:24Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: lost
    namespace: t173093
    resourceVersion: '468'
    uid: d61e1e68-382d-4daa-b7b1-54d5590efd08
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podFailurePolicy:
      rules:
      - action: Ignore
        onPodConditions:
        - {status: 'True', type: DisruptionTarget}
    podReplacementPolicy: Failed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08}
    suspend: false
    template:
      metadata:
        annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-lost-822fd-e48c7337a3-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
          kueue.x-k8s.io/workload: job-lost-822fd}
        labels: {batch.kubernetes.io/controller-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08, batch.kubernetes.io/job-name: lost, controller-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a4c29d43-f60c-4190-ae0e-0757ca26f39e, job-name: lost, kueue.x-k8s.io/cluster-queue-name: t173093,
          kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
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
        tolerations:
        - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
        - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
  status:
    active: 2
    conditions:
    - {lastProbeTime: '2026-12-31T12:58:24Z', lastTransitionTime: '2026-12-31T12:58:24Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 0
    startTime: '2026-12-31T12:58:24Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: maintained
    namespace: t173093
    resourceVersion: '493'
    uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podFailurePolicy:
      rules:
      - action: Ignore
        onPodConditions:
        - {status: 'True', type: DisruptionTarget}
    podReplacementPolicy: Failed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7}
    suspend: false
    template:
      metadata:
        annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-1852a-e576db5b6d-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
          kueue.x-k8s.io/workload: job-maintained-1852a}
        labels: {batch.kubernetes.io/controller-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7, batch.kubernetes.io/job-name: maintained, controller-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 8295af19-4d40-4365-b333-fe140bba7200, job-name: maintained, kueue.x-k8s.io/cluster-queue-name: t173093,
          kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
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
        tolerations:
        - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
        - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
  status:
    active: 2
    conditions:
    - {lastProbeTime: '2026-12-31T12:58:23Z', lastTransitionTime: '2026-12-31T12:58:23Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 2
    startTime: '2026-12-31T12:58:23Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:58:21Z'
    generation: 4
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: revoked
    namespace: t173093
    resourceVersion: '538'
    uid: 6ab022db-22e8-4620-a223-a634413d6da0
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podFailurePolicy:
      rules:
      - action: Ignore
        onPodConditions:
        - {status: 'True', type: DisruptionTarget}
    podReplacementPolicy: Failed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 6ab022db-22e8-4620-a223-a634413d6da0}
    suspend: true
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 6ab022db-22e8-4620-a223-a634413d6da0, batch.kubernetes.io/job-name: revoked, controller-uid: 6ab022db-22e8-4620-a223-a634413d6da0,
          job-name: revoked}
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
    - {lastProbeTime: '2026-12-31T12:58:29Z', lastTransitionTime: '2026-12-31T12:58:29Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-ending-7ce5e-2c663ea431-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-ending-7ce5e}
    creationTimestamp: '2026-12-31T12:58:24Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: ending-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: ending,
      controller-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a595eff2-6f77-4ee4-97a0-1d9330ab1e16, job-name: ending,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: ending-0-r9vms
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: ending, uid: a966966f-f72f-4c46-aac0-90a2bb7deb23}
    resourceVersion: '448'
    uid: 6d92a4c1-9e79-44c7-9d03-e04be44efe75
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-tjbhw, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: ending-0
    nodeName: gke-sandbox-l4-queued-4e47
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-ending-7ce5e-2c6-c560e589928942ad, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-tjbhw
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:58:24Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:58:24Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-ending-7ce5e-2c663ea431-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-ending-7ce5e}
    creationTimestamp: '2026-12-31T12:58:24Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: ending-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: ending,
      controller-uid: a966966f-f72f-4c46-aac0-90a2bb7deb23, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a595eff2-6f77-4ee4-97a0-1d9330ab1e16, job-name: ending,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: ending-1-s258b
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: ending, uid: a966966f-f72f-4c46-aac0-90a2bb7deb23}
    resourceVersion: '459'
    uid: 562e19a6-3e33-4422-971a-ae13b560d8ac
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-4k8jq, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: ending-1
    nodeName: gke-sandbox-l4-queued-4e48
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-ending-7ce5e-2c6-c560e589928942ad, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-4k8jq
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:58:24Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:58:24Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-lost-822fd-e48c7337a3-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-lost-822fd}
    creationTimestamp: '2026-12-31T12:58:24Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: lost-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: lost,
      controller-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a4c29d43-f60c-4190-ae0e-0757ca26f39e, job-name: lost,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: lost-0-lrpb5
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: lost, uid: d61e1e68-382d-4daa-b7b1-54d5590efd08}
    resourceVersion: '469'
    uid: 18b5b163-57a2-4672-aaa4-fee4dde908d2
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-bbkhp, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: lost-0
    nodeName: gke-sandbox-l4-queued-4e4a
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-lost-822fd-e48c7-8ad364a31290d37f, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-bbkhp
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:58:24Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:58:24Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-lost-822fd-e48c7337a3-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-lost-822fd}
    creationTimestamp: '2026-12-31T12:58:24Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: lost-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: lost,
      controller-uid: d61e1e68-382d-4daa-b7b1-54d5590efd08, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: a4c29d43-f60c-4190-ae0e-0757ca26f39e, job-name: lost,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: lost-1-q77w2
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: lost, uid: d61e1e68-382d-4daa-b7b1-54d5590efd08}
    resourceVersion: '498'
    uid: 3b770f30-8f0a-4c3d-945c-76adbb809420
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-5v8x6, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: lost-1
    nodeName: gke-sandbox-l4-queued-4e49
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-lost-822fd-e48c7-8ad364a31290d37f, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-5v8x6
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', reason: PodFailed, status: 'False', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', reason: PodFailed, status: 'False', type: Ready}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', message: Pod was terminated in response to imminent node shutdown., reason: TerminationByKubelet,
      status: 'True', type: DisruptionTarget}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      started: false
      state:
        terminated: {exitCode: 137, finishedAt: '2026-12-31T12:58:24Z', reason: Error, startedAt: '2026-12-31T12:58:24Z'}
    message: Pod was terminated in response to imminent node shutdown.
    phase: Failed
    qosClass: Burstable
    reason: Terminated
    startTime: '2026-12-31T12:58:24Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-1852a-e576db5b6d-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-maintained-1852a}
    creationTimestamp: '2026-12-31T12:58:23Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: maintained-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: maintained,
      controller-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 8295af19-4d40-4365-b333-fe140bba7200, job-name: maintained,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: maintained-0-rcvgm
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: maintained, uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7}
    resourceVersion: '413'
    uid: 9996f814-961f-46da-8de9-b49fb124186f
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-7nhkk, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: maintained-0
    nodeName: gke-sandbox-l4-queued-4e46
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-maintained-1852a-f854add0294a8fa4, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-7nhkk
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:58:23Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:58:23Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-1852a-e576db5b6d-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-maintained-1852a}
    creationTimestamp: '2026-12-31T12:58:23Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: maintained-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: maintained,
      controller-uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 8295af19-4d40-4365-b333-fe140bba7200, job-name: maintained,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: maintained-1-pddn7
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: maintained, uid: 73b2a2ad-612a-4f88-a074-55e1501f5ba7}
    resourceVersion: '424'
    uid: 74c3ae82-ff96-44e3-af7f-27c158589c36
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-5hkkg, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: maintained-1
    nodeName: gke-sandbox-l4-queued-4e45
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-maintained-1852a-f854add0294a8fa4, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-5hkkg
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:23Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:58:23Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:58:23Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-revoked-e8477-6307f90069-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-revoked-e8477}
    creationTimestamp: '2026-12-31T12:58:24Z'
    generateName: revoked-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 6ab022db-22e8-4620-a223-a634413d6da0, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: revoked,
      controller-uid: 6ab022db-22e8-4620-a223-a634413d6da0, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 6ccacd58-69c7-46dd-b963-f427e307d0ec, job-name: revoked,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: revoked-0-fzxqh
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: revoked, uid: 6ab022db-22e8-4620-a223-a634413d6da0}
    resourceVersion: '542'
    uid: f463e686-8a56-4692-aafd-f2c8bd3a4d30
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-gn9gv, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: revoked-0
    nodeName: gke-sandbox-l4-queued-4e4b
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-revoked-e8477-63-0f3bac8c25217e6d, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-gn9gv
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:29Z', reason: PodFailed, status: 'False', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:29Z', reason: PodFailed, status: 'False', type: Ready}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:29Z', message: Pod was terminated in response to imminent node shutdown., reason: TerminationByKubelet,
      status: 'True', type: DisruptionTarget}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      started: false
      state:
        terminated: {exitCode: 137, finishedAt: '2026-12-31T12:58:29Z', reason: Error, startedAt: '2026-12-31T12:58:24Z'}
    message: Pod was terminated in response to imminent node shutdown.
    phase: Failed
    qosClass: Burstable
    reason: Terminated
    startTime: '2026-12-31T12:58:24Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-revoked-e8477-6307f90069-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-revoked-e8477}
    creationTimestamp: '2026-12-31T12:58:24Z'
    generateName: revoked-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 6ab022db-22e8-4620-a223-a634413d6da0, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: revoked,
      controller-uid: 6ab022db-22e8-4620-a223-a634413d6da0, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 6ccacd58-69c7-46dd-b963-f427e307d0ec, job-name: revoked,
      kueue.x-k8s.io/cluster-queue-name: t173093, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: revoked-1-jcvnd
    namespace: t173093
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: revoked, uid: 6ab022db-22e8-4620-a223-a634413d6da0}
    resourceVersion: '541'
    uid: 6fa1ac81-ef20-4129-891e-4296adb61fd7
  spec:
    containers:
    - env:
      - name: JOB_COMPLETION_INDEX
        valueFrom:
          fieldRef: {apiVersion: v1, fieldPath: 'metadata.labels[''batch.kubernetes.io/job-completion-index'']'}
      image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        limits: {nvidia.com/gpu: '1'}
        requests: {cpu: 100m, nvidia.com/gpu: '1'}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-xk4xv, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: revoked-1
    nodeName: gke-sandbox-l4-queued-4e4c
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t173093-job-revoked-e8477-63-0f3bac8c25217e6d, cloud.google.com/gke-accelerator: nvidia-l4}
    preemptionPolicy: PreemptLowerPriority
    priority: 0
    restartPolicy: Never
    schedulerName: default-scheduler
    securityContext: {}
    serviceAccount: default
    serviceAccountName: default
    terminationGracePeriodSeconds: 30
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
    - {effect: NoExecute, key: node.kubernetes.io/not-ready, operator: Exists, tolerationSeconds: 300}
    - {effect: NoExecute, key: node.kubernetes.io/unreachable, operator: Exists, tolerationSeconds: 300}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, operator: Equal, value: 'true'}
    volumes:
    - name: kube-api-access-xk4xv
      projected:
        defaultMode: 420
        sources:
        - serviceAccountToken: {expirationSeconds: 3607, path: token}
        - configMap:
            items:
            - {key: ca.crt, path: ca.crt}
            name: kube-root-ca.crt
        - downwardAPI:
            items:
            - fieldRef: {apiVersion: v1, fieldPath: metadata.namespace}
              path: namespace
  status:
    conditions:
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:24Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:29Z', reason: PodFailed, status: 'False', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:29Z', reason: PodFailed, status: 'False', type: Ready}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:58:29Z', message: Pod was terminated in response to imminent node shutdown., reason: TerminationByKubelet,
      status: 'True', type: DisruptionTarget}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: false
      restartCount: 0
      started: false
      state:
        terminated: {exitCode: 137, finishedAt: '2026-12-31T12:58:29Z', reason: Error, startedAt: '2026-12-31T12:58:24Z'}
    message: Pod was terminated in response to imminent node shutdown.
    phase: Failed
    qosClass: Burstable
    reason: Terminated
    startTime: '2026-12-31T12:58:24Z'
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:45:03Z'}
    creationTimestamp: '2026-12-31T12:58:22Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t173093-job-maintained-1852a-f854add0294a8fa4, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      cloud.google.com/scheduled-maintenance-time: '1798723705', kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-4e45, kubernetes.io/os: linux,
      node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1, topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-4e45
    resourceVersion: '501'
    uid: 065172e2-6edf-4c08-929e-5ffdf6dc6102
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-4e45
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:58:22Z', lastTransitionTime: '2026-12-31T12:58:22Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:45:03Z'}
    creationTimestamp: '2026-12-31T12:58:22Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t173093-job-maintained-1852a-f854add0294a8fa4, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-4e46, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-4e46
    resourceVersion: '380'
    uid: ae137829-5a1e-4328-99b1-81e4ea625b6e
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-4e46
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:58:22Z', lastTransitionTime: '2026-12-31T12:58:22Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:45:04Z'}
    creationTimestamp: '2026-12-31T12:58:23Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t173093-job-ending-7ce5e-2c6-c560e589928942ad, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-4e47, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-4e47
    resourceVersion: '400'
    uid: 48da442c-8c0e-4516-a956-24690bb242a5
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-4e47
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:58:23Z', lastTransitionTime: '2026-12-31T12:58:23Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:45:04Z'}
    creationTimestamp: '2026-12-31T12:58:23Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t173093-job-ending-7ce5e-2c6-c560e589928942ad, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-4e48, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-4e48
    resourceVersion: '403'
    uid: a4672e5d-41c1-4b7d-9b5b-1c663e720cf6
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-4e48
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:58:23Z', lastTransitionTime: '2026-12-31T12:58:23Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:45:04Z'}
    creationTimestamp: '2026-12-31T12:58:23Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t173093-job-lost-822fd-e48c7-8ad364a31290d37f, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-4e4a, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-c}
    name: gke-sandbox-l4-queued-4e4a
    resourceVersion: '428'
    uid: e676ed0e-0289-49e3-b3fc-41cb6fafe4aa
  spec:
    providerID: gce://sandbox/us-central1-c/gke-sandbox-l4-queued-4e4a
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:58:23Z', lastTransitionTime: '2026-12-31T12:58:23Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
