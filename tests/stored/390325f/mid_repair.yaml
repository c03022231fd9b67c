# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:51:03.009892+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityPolicy
  metadata: {creationTimestamp: '2026-12-31T12:50:54Z', generation: 1, name: t0a0ae4, resourceVersion: '880', uid: 47357bbb-5a77-4456-8e4a-81d9f25f6378}
  spec:
    dynamicSlice: {allowDegraded: false, formationTimeoutSeconds: 300, quarantineSeconds: 1800}
    holdSeconds: 3600
    instanceGroup: {activationTimeoutSeconds: 86400, maxInstances: 64}
    nodeByNode: {taintEndingNodes: true}
    podSetUpdates: {}
    preflight: {}
    provisioningClassName: queued-provisioning.gke.io
    recycling: {action: Renew, graceSeconds: 0, handover: Pause, maxLeadTimeSeconds: 604800, onOverrun: Warn, stopMarginSeconds: 60}
    repair: {askForAllAfterSeconds: 3600, maintenanceNotReadySeconds: 3600, maxIdleSeconds: 86400, maxSpareNodes: 1, notReadySeconds: 300, scope: MissingNodes}
    retryStrategy: {backoffBaseSeconds: 1, backoffLimitCount: 3, backoffMaxSeconds: 1}
    runDuration: {maxSeconds: 604800, startupMarginSeconds: 900}
    source: Queued
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:54Z', message: Checks can use this policy., observedGeneration: 1, reason: Active, status: 'True', type: Ready}
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:50:54Z', generation: 1, name: default, resourceVersion: '1177', uid: 05464cff-0e02-415d-b8fa-1961005d2d9e}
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
    - {lastTransitionTime: '2026-12-31T12:50:54Z', message: Slots are granted up to the limit., observedGeneration: 1, reason: Granting, status: 'True', type: Ready}
    effectiveLimit: 5
    used: {others: 0, ours: 3}
    waiting: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:50:54Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t0a0ae4
    resourceVersion: '884'
    uid: c38512e9-adc2-456e-91b4-c9ebb9b9eae9
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: t0a0ae4}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:54Z', message: flexkeeper serves this check., observedGeneration: 1, reason: Active, status: 'True', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:50:54Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t0a0ae4
    resourceVersion: '883'
    uid: d2c51fb0-272a-43d3-8ff0-707bc39a2bfb
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:50:54Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t0a0ae4
    resourceVersion: '1170'
    uid: 863f136b-05b1-46c5-9a5a-13e42d1d007c
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: t0a0ae4}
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
      - name: t0a0ae4
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 1
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:54Z', message: Can admit new workloads, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t0a0ae4
      resources:
      - {borrowed: '0', name: cpu, total: 600m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '6'}
    flavorsUsage:
    - name: t0a0ae4
      resources:
      - {borrowed: '0', name: cpu, total: 200m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '2'}
    pendingWorkloads: 0
    reservingWorkloads: 3
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:50:54Z', generation: 1, name: flex, namespace: t0a0ae4, resourceVersion: '1168', uid: b1b23a75-3d5e-4dc1-a825-b2795e630c88}
  spec: {clusterQueue: t0a0ae4, stopPolicy: None}
  status:
    admittedWorkloads: 1
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:54Z', message: Can submit new workloads to localQueue, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t0a0ae4
      resources:
      - {name: cpu, total: 600m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '6'}
    flavorsUsage:
    - name: t0a0ae4
      resources:
      - {name: cpu, total: 200m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '2'}
    pendingWorkloads: 0
    reservingWorkloads: 3
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 6
    name: job-maintained-537b5-192dd412ee
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-maintained-537b5, uid: 6df64ec6-9ecb-4c21-b440-725c8b25fe4d}
    resourceVersion: '1174'
    uid: 9b1493e3-5884-438f-a748-d3899bb3eada
  spec:
    admissionCheck: t0a0ae4
    arrival: 894
    job: {apiVersion: batch/v1, kind: Job, name: maintained, uid: 090d85da-a91c-467d-9386-35831b411b5c}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-maintained-537b5, uid: 6df64ec6-9ecb-4c21-b440-725c8b25fe4d}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      heldUntil: '2026-12-31T15:37:37Z'
      placement: 0184fc4e6662ecf7
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:37:37Z'
        grantedAt: '2026-12-31T12:50:55Z'
        name: job-maintained-537b5-ef38ff608a-1
        nodeLabel: gke-t0a0ae4-job-maintained-537b5-9b39e04b1b455717
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:56Z'
        sharedLabel: job-maintained-537b5-63a83061ce-1
        slots: 1
        slotsHeld: 0
        uid: 941abfcd-beb1-4c5a-8de7-caacc6dcce53
        whole: true
      - accelerator: nvidia-l4
        cause: Maintenance
        count: 1
        grantedAt: '2026-12-31T12:50:59Z'
        name: job-maintained-537b5-65f003b75f-2
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        sharedLabel: job-maintained-537b5-63a83061ce-1
        slots: 1
        slotsHeld: 1
        within: {cloud.google.com/gke-nodepool: l4-queued, topology.kubernetes.io/zone: us-central1-a}
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
      used: true
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:56Z', message: 'Google will stop node gke-sandbox-l4-queued-67c5 for maintenance at 2026-12-31T13:32:40Z. Waiting for
        GKE to provide the missing nodes (request job-maintained-537b5-65f003b75f-2). GKE says: Waiting for resources. Currently there are not enough resources available
        to fulfill the request.', reason: WaitingForCapacity, status: 'True', type: Ready}
    expiresAt: '2026-12-31T13:32:40Z'
    failures: 0
    fallBacks: 0
    grants: 2
    message: 'Google will stop node gke-sandbox-l4-queued-67c5 for maintenance at 2026-12-31T13:32:40Z. Waiting for GKE to provide the missing nodes (request job-maintained-537b5-65f003b75f-2).
      GKE says: Waiting for resources. Currently there are not enough resources available to fulfill the request.'
    phase: Renewing
    quarantines: []
    reason: WaitingForCapacity
    renewals: 0
    renewsAt: '2026-12-31T14:14:16Z'
    repairs: 0
    reservation: 0@1798721455
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 6}
      at: '2026-12-31T12:50:59Z'
      runningSeconds: 3
      stoppedSeconds: 0
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:50:55Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 7
    name: job-solo-7d725-ee91a9618b
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-solo-7d725, uid: 0517cab3-5c61-4c44-a13c-8d7271c55588}
    resourceVersion: '1155'
    uid: 70178377-f8b2-406f-a20c-5895f32c1e28
  spec:
    admissionCheck: t0a0ae4
    arrival: 909
    job: {apiVersion: batch/v1, kind: Job, name: solo, uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-solo-7d725, uid: 0517cab3-5c61-4c44-a13c-8d7271c55588}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      generation: 1
      heldUntil: '2027-01-01T12:50:59Z'
      placement: 0184fc4e6662ecf7
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:37:37Z'
        grantedAt: '2026-12-31T12:50:55Z'
        missingNodes: 1
        name: job-solo-7d725-105b34543c-1
        nodeLabel: gke-t0a0ae4-job-solo-7d725-105b3-d3d1246b0f3acda7
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:56Z'
        sharedLabel: job-solo-7d725-6c78caf8d6-1
        slots: 1
        slotsHeld: 0
        uid: a9b99bc7-2547-4bac-86c8-84da69c2ead9
        whole: true
      - accelerator: nvidia-l4
        cause: CapacityLost
        count: 1
        grantedAt: '2026-12-31T12:50:58Z'
        name: job-solo-7d725-f53c09626c-2
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        sharedLabel: job-solo-7d725-6c78caf8d6-1
        slots: 1
        slotsHeld: 1
        within: {cloud.google.com/gke-nodepool: l4-queued, topology.kubernetes.io/zone: us-central1-b}
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
      used: true
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:58Z', message: 'Waiting for GKE to provide the missing nodes (request job-solo-7d725-f53c09626c-2). GKE says: Waiting
        for resources. Currently there are not enough resources available to fulfill the request. The job''s other nodes are idle and billed, and are held until 2027-01-01T12:50:59Z.',
      reason: WaitingForCapacity, status: 'False', type: Ready}
    expiresAt: '2026-12-31T15:37:37Z'
    failures: 0
    fallBacks: 0
    grants: 2
    lostNodes: 1
    message: 'Waiting for GKE to provide the missing nodes (request job-solo-7d725-f53c09626c-2). GKE says: Waiting for resources. Currently there are not enough
      resources available to fulfill the request. The job''s other nodes are idle and billed, and are held until 2027-01-01T12:50:59Z.'
    phase: Provisioning
    quarantines: []
    reason: WaitingForCapacity
    renewals: 0
    repairs: 1
    reservation: 0@1798721455
    resuming: true
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 1, overlap: 0, running: 4}
      at: '2026-12-31T12:50:59Z'
      runningSeconds: 2
      stoppedSeconds: 1
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:50:59Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 7
    name: jobset-gang-060eb-29c0be5df7
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: jobset-gang-060eb, uid: f6070677-c4d6-40f7-97a5-78f31737c600}
    resourceVersion: '1091'
    uid: 63723341-d394-444a-82f8-5adab6f6c153
  spec:
    admissionCheck: t0a0ae4
    arrival: 904
    job: {apiVersion: jobset.x-k8s.io/v1alpha2, kind: JobSet, name: gang, uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: jobset-gang-060eb, uid: f6070677-c4d6-40f7-97a5-78f31737c600}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      generation: 1
      heldUntil: '2027-01-01T12:50:58Z'
      placement: 4f20a18a04cca2e8
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:37:37Z'
        grantedAt: '2026-12-31T12:50:55Z'
        missingNodes: 1
        name: jobset-gang-060eb-9edb1f1c68-1
        nodeLabel: gke-t0a0ae4-jobset-gang-060eb-9e-5afc4db2a09474fd
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [workers]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:56Z'
        sharedLabel: jobset-gang-060eb-562b6e4911-1
        slots: 1
        slotsHeld: 0
        uid: fe97395e-9151-41f5-a955-224fafc5e482
        whole: true
      - accelerator: nvidia-l4
        cause: CapacityLost
        count: 1
        grantedAt: '2026-12-31T12:50:57Z'
        name: jobset-gang-060eb-d66fcf6837-2
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [workers]
        sharedLabel: jobset-gang-060eb-562b6e4911-1
        slots: 1
        slotsHeld: 1
        within: {cloud.google.com/gke-nodepool: l4-queued, topology.kubernetes.io/zone: us-central1-b}
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
      used: true
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:57Z', message: 'Waiting for GKE to provide the missing nodes (request jobset-gang-060eb-d66fcf6837-2). GKE says: Waiting
        for resources. Currently there are not enough resources available to fulfill the request. The job''s other nodes are idle and billed, and are held until 2027-01-01T12:50:58Z.',
      reason: WaitingForCapacity, status: 'False', type: Ready}
    expiresAt: '2026-12-31T15:37:37Z'
    failures: 0
    fallBacks: 0
    grants: 2
    lostNodes: 1
    message: 'Waiting for GKE to provide the missing nodes (request jobset-gang-060eb-d66fcf6837-2). GKE says: Waiting for resources. Currently there are not enough
      resources available to fulfill the request. The job''s other nodes are idle and billed, and are held until 2027-01-01T12:50:58Z.'
    phase: Provisioning
    quarantines: []
    reason: WaitingForCapacity
    renewals: 0
    repairs: 1
    reservation: 0@1798721455
    resuming: true
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 1, overlap: 0, running: 2}
      at: '2026-12-31T12:50:58Z'
      runningSeconds: 1
      stoppedSeconds: 1
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:50:58Z'
    waits: 0
    warnings: []
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:59Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    name: job-maintained-537b5-65f003b75f-2
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-maintained-537b5-192dd412ee, uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    resourceVersion: '1173'
    uid: ee442440-abaa-43bb-8b0a-07209fab92f9
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 1
      podTemplateRef: {name: job-maintained-537b5-65f003b75f-2}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:59Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:59Z', message: Waiting for resources. Currently there are not enough resources available to fulfill the request., reason: ResourcePoolExhausted,
      status: 'False', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-a-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-maintained-537b5-65f003b75f-2, ProvisioningMode: resize_request, ResizeRequestName: gke-t0a0ae4-job-maintained-537b5-bb49c88d8a15f008,
      SelectedZone: us-central1-a}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    name: job-maintained-537b5-ef38ff608a-1
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-maintained-537b5-192dd412ee, uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    resourceVersion: '950'
    uid: 941abfcd-beb1-4c5a-8de7-caacc6dcce53
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-maintained-537b5-ef38ff608a-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:55Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:56Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-a-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-maintained-537b5-ef38ff608a-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t0a0ae4-job-maintained-537b5-9b39e04b1b455717,
      SelectedZone: us-central1-a}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:56Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    name: job-solo-7d725-105b34543c-1
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-solo-7d725-ee91a9618b, uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    resourceVersion: '988'
    uid: a9b99bc7-2547-4bac-86c8-84da69c2ead9
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-solo-7d725-105b34543c-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:56Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:56Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-solo-7d725-105b34543c-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t0a0ae4-job-solo-7d725-105b3-d3d1246b0f3acda7, SelectedZone: us-central1-b}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:59Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    name: job-solo-7d725-f53c09626c-2
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-solo-7d725-ee91a9618b, uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    resourceVersion: '1152'
    uid: 61e3d304-0fa4-43e8-a8d4-febafa8e9038
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 1
      podTemplateRef: {name: job-solo-7d725-f53c09626c-2}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:59Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:59Z', message: Waiting for resources. Currently there are not enough resources available to fulfill the request., reason: ResourcePoolExhausted,
      status: 'False', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-solo-7d725-f53c09626c-2, ProvisioningMode: resize_request, ResizeRequestName: gke-t0a0ae4-job-solo-7d725-f53c0-99f667e12f7ef450, SelectedZone: us-central1-b}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:56Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 63723341-d394-444a-82f8-5adab6f6c153}
    name: jobset-gang-060eb-9edb1f1c68-1
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: jobset-gang-060eb-29c0be5df7, uid: 63723341-d394-444a-82f8-5adab6f6c153}
    resourceVersion: '987'
    uid: fe97395e-9151-41f5-a955-224fafc5e482
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: jobset-gang-060eb-9edb1f1c68-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:56Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:56Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: jobset-gang-060eb-9edb1f1c68-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t0a0ae4-jobset-gang-060eb-9e-5afc4db2a09474fd, SelectedZone: us-central1-b}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:57Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 63723341-d394-444a-82f8-5adab6f6c153}
    name: jobset-gang-060eb-d66fcf6837-2
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: jobset-gang-060eb-29c0be5df7, uid: 63723341-d394-444a-82f8-5adab6f6c153}
    resourceVersion: '1069'
    uid: 2871f170-dbd4-4a88-a1dc-7daab284a2a3
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 1
      podTemplateRef: {name: jobset-gang-060eb-d66fcf6837-2}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:57Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:58Z', message: Waiting for resources. Currently there are not enough resources available to fulfill the request., reason: ResourcePoolExhausted,
      status: 'False', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: jobset-gang-060eb-d66fcf6837-2, ProvisioningMode: resize_request, ResizeRequestName: gke-t0a0ae4-jobset-gang-060eb-d6-8f892c898a2d480f, SelectedZone: us-central1-b}
- apiVersion: v1
  kind: PodTemplate
  metadata:
    creationTimestamp: '2026-12-31T12:50:59Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    name: job-maintained-537b5-65f003b75f-2
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-maintained-537b5-192dd412ee, uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    resourceVersion: '1165'
    uid: aa7d09af-0e05-40c2-b657-b86d2eef737a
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
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-nodepool: l4-queued, topology.kubernetes.io/zone: us-central1-a}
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
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    name: job-maintained-537b5-ef38ff608a-1
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-maintained-537b5-192dd412ee, uid: 9b1493e3-5884-438f-a748-d3899bb3eada}
    resourceVersion: '915'
    uid: e71e008c-9224-4d80-89e5-b25bb3e6e7e7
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
- apiVersion: v1
  kind: PodTemplate
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    name: job-solo-7d725-105b34543c-1
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-solo-7d725-ee91a9618b, uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    resourceVersion: '933'
    uid: 24b6d0c2-ce1f-424a-a711-5c0f1668f821
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: solo}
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
    creationTimestamp: '2026-12-31T12:50:59Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    name: job-solo-7d725-f53c09626c-2
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-solo-7d725-ee91a9618b, uid: 70178377-f8b2-406f-a20c-5895f32c1e28}
    resourceVersion: '1113'
    uid: 536a03b7-fe6c-4010-bff0-389043a08e32
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: solo}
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
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-nodepool: l4-queued, topology.kubernetes.io/zone: us-central1-b}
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
    creationTimestamp: '2026-12-31T12:50:56Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 63723341-d394-444a-82f8-5adab6f6c153}
    name: jobset-gang-060eb-9edb1f1c68-1
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: jobset-gang-060eb-29c0be5df7, uid: 63723341-d394-444a-82f8-5adab6f6c153}
    resourceVersion: '934'
    uid: 0811cc92-347e-4478-ac13-84cc1561b375
  template:
    metadata: {}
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
    creationTimestamp: '2026-12-31T12:50:57Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 63723341-d394-444a-82f8-5adab6f6c153}
    name: jobset-gang-060eb-d66fcf6837-2
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: jobset-gang-060eb-29c0be5df7, uid: 63723341-d394-444a-82f8-5adab6f6c153}
    resourceVersion: '1050'
    uid: a90748bd-a5f9-44c5-8101-0cc131d96c9e
  template:
    metadata: {}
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
      nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-nodepool: l4-queued, topology.kubernetes.io/zone: us-central1-b}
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
    creationTimestamp: '2026-12-31T12:50:55Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 090d85da-a91c-467d-9386-35831b411b5c}
    name: job-maintained-537b5
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: maintained, uid: 090d85da-a91c-467d-9386-35831b411b5c}
    resourceVersion: '1057'
    uid: 6df64ec6-9ecb-4c21-b440-725c8b25fe4d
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
      clusterQueue: t0a0ae4
      podSetAssignments:
      - count: 2
        flavors: {cpu: t0a0ae4, nvidia.com/gpu: t0a0ae4}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:50:56Z'
      message: GKE has provided 2 nvidia-l4 for 7d (request job-maintained-537b5-ef38ff608a-1).
      name: t0a0ae4
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-537b5-ef38ff608a-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 6df64ec6-9ecb-4c21-b440-725c8b25fe4d}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:55Z', message: Quota reserved in ClusterQueue t0a0ae4, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:50:56Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:50:57Z', message: All pods reached readiness and the workload is running, observedGeneration: 1, reason: Started, status: 'True',
      type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad}
    name: job-solo-7d725
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: solo, uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad}
    resourceVersion: '1156'
    uid: 0517cab3-5c61-4c44-a13c-8d7271c55588
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: solo}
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
    accumulatedPastExecutionTimeSeconds: 2
    admission:
      clusterQueue: t0a0ae4
      podSetAssignments:
      - count: 2
        flavors: {cpu: t0a0ae4, nvidia.com/gpu: t0a0ae4}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:50:58Z'
      message: 'Waiting for GKE to provide the missing nodes (request job-solo-7d725-f53c09626c-2). GKE says: Waiting for resources. Currently there are not enough
        resources available to fulfill the request. The job''s other nodes are idle and billed, and are held until 2027-01-01T12:50:59Z.'
      name: t0a0ae4
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-solo-7d725-105b34543c-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 0517cab3-5c61-4c44-a13c-8d7271c55588}
        name: main
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:55Z', message: Quota reserved in ClusterQueue t0a0ae4, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:50:58Z', message: 'Paused by admission check t0a0ae4, to move the job to other nodes', observedGeneration: 1, reason: UnsatisfiedChecks,
      status: 'False', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:50:59Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a}
    name: jobset-gang-060eb
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: jobset.x-k8s.io/v1alpha2, blockOwnerDeletion: true, controller: true, kind: JobSet, name: gang, uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a}
    resourceVersion: '1094'
    uid: f6070677-c4d6-40f7-97a5-78f31737c600
  spec:
    active: true
    podSets:
    - count: 2
      name: workers
      template:
        metadata: {}
        spec:
          containers:
          - image: busybox
            name: main
            resources:
              limits: {nvidia.com/gpu: '1'}
              requests: {cpu: 100m}
          nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
          restartPolicy: Never
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index, subGroupCount: 1, subGroupIndexLabel: jobset.sigs.k8s.io/job-index}
    priority: 0
    queueName: flex
  status:
    accumulatedPastExecutionTimeSeconds: 1
    admission:
      clusterQueue: t0a0ae4
      podSetAssignments:
      - count: 2
        flavors: {cpu: t0a0ae4, nvidia.com/gpu: t0a0ae4}
        name: workers
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:50:57Z'
      message: 'Waiting for GKE to provide the missing nodes (request jobset-gang-060eb-d66fcf6837-2). GKE says: Waiting for resources. Currently there are not enough
        resources available to fulfill the request. The job''s other nodes are idle and billed, and are held until 2027-01-01T12:50:58Z.'
      name: t0a0ae4
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: jobset-gang-060eb-9edb1f1c68-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: workers, flexkeeper.dev/workload-uid: f6070677-c4d6-40f7-97a5-78f31737c600}
        name: workers
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:55Z', message: Quota reserved in ClusterQueue t0a0ae4, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:50:57Z', message: 'Paused by admission check t0a0ae4, to move the job to other nodes', observedGeneration: 1, reason: UnsatisfiedChecks,
      status: 'False', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:50:55Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
- apiVersion: jobset.x-k8s.io/v1alpha2
  kind: JobSet
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 3
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: gang
    namespace: t0a0ae4
    resourceVersion: '1106'
    uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a
  spec:
    failurePolicy:
      maxRestarts: 0
      restartStrategy: Recreate
      rules:
      - action: RestartJobSetAndIgnoreMaxRestarts
        name: lostNode
        onJobFailureReasons: [PodFailurePolicy]
    network: {enableDNSHostnames: true, publishNotReadyAddresses: true}
    replicatedJobs:
    - groupName: default
      name: workers
      replicas: 1
      template:
        metadata: {}
        spec:
          backoffLimit: 0
          completionMode: Indexed
          completions: 2
          parallelism: 2
          podFailurePolicy:
            rules:
            - action: FailJob
              onPodConditions:
              - {status: '', type: DisruptionTarget}
          template:
            metadata: {}
            spec:
              containers:
              - image: busybox
                name: main
                resources:
                  limits: {nvidia.com/gpu: '1'}
                  requests: {cpu: 100m}
              nodeSelector: {cloud.google.com/gke-accelerator: nvidia-l4}
              restartPolicy: Never
    startupPolicy: {startupPolicyOrder: AnyOrder}
    successPolicy: {operator: All}
    suspend: true
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:58Z', message: jobset is suspended, reason: SuspendedJobs, status: 'True', type: Suspended}
    - {lastTransitionTime: '2026-12-31T12:50:58Z', message: jobset is suspended, reason: JobSetSuspended, status: 'False', type: RestartingJobSet}
    replicatedJobsStatus:
    - {active: 0, failed: 0, name: workers, ready: 0, succeeded: 0, suspended: 1}
    restarts: 1
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {jobset.sigs.k8s.io/global-replicas: '1', jobset.sigs.k8s.io/group-name: default, jobset.sigs.k8s.io/group-replicas: '1', jobset.sigs.k8s.io/job-global-index: '0',
      jobset.sigs.k8s.io/job-group-index: '0', jobset.sigs.k8s.io/job-index: '0', jobset.sigs.k8s.io/job-key: 4f93a6b168be75aaf8e401217a07a7e414f06705, jobset.sigs.k8s.io/jobset-name: gang,
      jobset.sigs.k8s.io/jobset-uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a, jobset.sigs.k8s.io/replicatedjob-name: workers, jobset.sigs.k8s.io/replicatedjob-replicas: '1',
      jobset.sigs.k8s.io/restart-attempt: '1'}
    creationTimestamp: '2026-12-31T12:50:58Z'
    generation: 1
    labels: {jobset.sigs.k8s.io/global-replicas: '1', jobset.sigs.k8s.io/group-name: default, jobset.sigs.k8s.io/group-replicas: '1', jobset.sigs.k8s.io/job-global-index: '0',
      jobset.sigs.k8s.io/job-group-index: '0', jobset.sigs.k8s.io/job-index: '0', jobset.sigs.k8s.io/job-key: 4f93a6b168be75aaf8e401217a07a7e414f06705, jobset.sigs.k8s.io/jobset-name: gang,
      jobset.sigs.k8s.io/jobset-uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a, jobset.sigs.k8s.io/replicatedjob-name: workers, jobset.sigs.k8s.io/replicatedjob-replicas: '1',
      jobset.sigs.k8s.io/restart-attempt: '1'}
    name: gang-workers-0
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: jobset.x-k8s.io/v1alpha2, blockOwnerDeletion: true, controller: true, kind: JobSet, name: gang, uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a}
    resourceVersion: '1104'
    uid: f1fafb4e-7f82-4f09-bca2-b193a284db62
  spec:
    backoffLimit: 0
    completionMode: Indexed
    completions: 2
    manualSelector: false
    parallelism: 2
    podFailurePolicy:
      rules:
      - action: FailJob
        onPodConditions:
        - {status: 'True', type: DisruptionTarget}
    podReplacementPolicy: Failed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: f1fafb4e-7f82-4f09-bca2-b193a284db62}
    suspend: true
    template:
      metadata:
        annotations: {jobset.sigs.k8s.io/global-replicas: '1', jobset.sigs.k8s.io/group-name: default, jobset.sigs.k8s.io/group-replicas: '1', jobset.sigs.k8s.io/job-global-index: '0',
          jobset.sigs.k8s.io/job-group-index: '0', jobset.sigs.k8s.io/job-index: '0', jobset.sigs.k8s.io/job-key: 4f93a6b168be75aaf8e401217a07a7e414f06705, jobset.sigs.k8s.io/jobset-name: gang,
          jobset.sigs.k8s.io/jobset-uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a, jobset.sigs.k8s.io/replicatedjob-name: workers, jobset.sigs.k8s.io/replicatedjob-replicas: '1',
          jobset.sigs.k8s.io/restart-attempt: '1'}
        labels: {batch.kubernetes.io/controller-uid: f1fafb4e-7f82-4f09-bca2-b193a284db62, batch.kubernetes.io/job-name: gang-workers-0, controller-uid: f1fafb4e-7f82-4f09-bca2-b193a284db62,
          job-name: gang-workers-0, jobset.sigs.k8s.io/global-replicas: '1', jobset.sigs.k8s.io/group-name: default, jobset.sigs.k8s.io/group-replicas: '1', jobset.sigs.k8s.io/job-global-index: '0',
          jobset.sigs.k8s.io/job-group-index: '0', jobset.sigs.k8s.io/job-index: '0', jobset.sigs.k8s.io/job-key: 4f93a6b168be75aaf8e401217a07a7e414f06705, jobset.sigs.k8s.io/jobset-name: gang,
          jobset.sigs.k8s.io/jobset-uid: 68f6c4eb-ba65-473a-ae2c-8ad1de5f308a, jobset.sigs.k8s.io/replicatedjob-name: workers, jobset.sigs.k8s.io/replicatedjob-replicas: '1',
          jobset.sigs.k8s.io/restart-attempt: '1'}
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
        subdomain: gang
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - {lastProbeTime: '2026-12-31T12:50:58Z', lastTransitionTime: '2026-12-31T12:50:58Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: maintained
    namespace: t0a0ae4
    resourceVersion: '1046'
    uid: 090d85da-a91c-467d-9386-35831b411b5c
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
      matchLabels: {batch.kubernetes.io/controller-uid: 090d85da-a91c-467d-9386-35831b411b5c}
    suspend: false
    template:
      metadata:
        annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-537b5-ef38ff608a-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
          kueue.x-k8s.io/workload: job-maintained-537b5}
        labels: {batch.kubernetes.io/controller-uid: 090d85da-a91c-467d-9386-35831b411b5c, batch.kubernetes.io/job-name: maintained, controller-uid: 090d85da-a91c-467d-9386-35831b411b5c,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 6df64ec6-9ecb-4c21-b440-725c8b25fe4d, job-name: maintained, kueue.x-k8s.io/cluster-queue-name: t0a0ae4,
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
    - {lastProbeTime: '2026-12-31T12:50:56Z', lastTransitionTime: '2026-12-31T12:50:56Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 2
    startTime: '2026-12-31T12:50:56Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    creationTimestamp: '2026-12-31T12:50:55Z'
    generation: 4
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: solo
    namespace: t0a0ae4
    resourceVersion: '1175'
    uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad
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
      matchLabels: {batch.kubernetes.io/controller-uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad}
    suspend: true
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad, batch.kubernetes.io/job-name: solo, controller-uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad,
          job-name: solo}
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
    - {lastProbeTime: '2026-12-31T12:50:59Z', lastTransitionTime: '2026-12-31T12:50:59Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-537b5-ef38ff608a-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-maintained-537b5}
    creationTimestamp: '2026-12-31T12:50:56Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: maintained-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 090d85da-a91c-467d-9386-35831b411b5c, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: maintained,
      controller-uid: 090d85da-a91c-467d-9386-35831b411b5c, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 6df64ec6-9ecb-4c21-b440-725c8b25fe4d, job-name: maintained,
      kueue.x-k8s.io/cluster-queue-name: t0a0ae4, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: maintained-0-zdmj5
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: maintained, uid: 090d85da-a91c-467d-9386-35831b411b5c}
    resourceVersion: '972'
    uid: 5b38cb7a-92ca-4aa3-b42d-f7d03c957a3f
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-4kdcs, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: maintained-0
    nodeName: gke-sandbox-l4-queued-67c6
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t0a0ae4-job-maintained-537b5-9b39e04b1b455717, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-4kdcs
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:56Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:56Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-maintained-537b5-ef38ff608a-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-maintained-537b5}
    creationTimestamp: '2026-12-31T12:50:56Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: maintained-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 090d85da-a91c-467d-9386-35831b411b5c, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: maintained,
      controller-uid: 090d85da-a91c-467d-9386-35831b411b5c, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 6df64ec6-9ecb-4c21-b440-725c8b25fe4d, job-name: maintained,
      kueue.x-k8s.io/cluster-queue-name: t0a0ae4, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: maintained-1-8vw6b
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: maintained, uid: 090d85da-a91c-467d-9386-35831b411b5c}
    resourceVersion: '979'
    uid: 8a62f430-63aa-470d-bcd0-bf41120477bb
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-db8nd, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: maintained-1
    nodeName: gke-sandbox-l4-queued-67c5
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t0a0ae4-job-maintained-537b5-9b39e04b1b455717, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-db8nd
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:56Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:56Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-solo-7d725-105b34543c-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-solo-7d725}
    creationTimestamp: '2026-12-31T12:50:56Z'
    generateName: solo-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: solo,
      controller-uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 0517cab3-5c61-4c44-a13c-8d7271c55588, job-name: solo,
      kueue.x-k8s.io/cluster-queue-name: t0a0ae4, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: solo-0-sps95
    namespace: t0a0ae4
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: solo, uid: d55a0308-7e6d-40b5-8c16-8a119afe97ad}
    resourceVersion: '1137'
    uid: 5790e4a9-acf4-4eec-a865-f809c822063f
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-tfxkg, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: solo-0
    nodeName: gke-sandbox-l4-queued-67c9
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t0a0ae4-job-solo-7d725-105b3-d3d1246b0f3acda7, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-tfxkg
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:56Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:58Z', reason: PodFailed, status: 'False', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:58Z', reason: PodFailed, status: 'False', type: Ready}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:58Z', message: Pod was terminated in response to imminent node shutdown., reason: TerminationByKubelet,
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
        terminated: {exitCode: 137, finishedAt: '2026-12-31T12:50:58Z', reason: Error, startedAt: '2026-12-31T12:50:56Z'}
    message: Pod was terminated in response to imminent node shutdown.
    phase: Failed
    qosClass: Burstable
    reason: Terminated
    startTime: '2026-12-31T12:50:56Z'
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2026-12-31T15:37:37Z', node.gke.io/machine-termination-datetime: '2026-12-31T15:37:37Z'}
    creationTimestamp: '2026-12-31T12:50:56Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t0a0ae4-job-maintained-537b5-9b39e04b1b455717, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      cloud.google.com/scheduled-maintenance-time: '1798723960', flexkeeper.dev/capacity: job-maintained-537b5-63a83061ce-1, flexkeeper.dev/claim-uid: 9b1493e3-5884-438f-a748-d3899bb3eada,
      flexkeeper.dev/namespace: t0a0ae4, kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c5, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32,
      topology.kubernetes.io/region: us-central1, topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67c5
    resourceVersion: '1164'
    uid: 1ec35556-2908-4cb8-9916-66b96de514ac
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67c5
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:56Z', lastTransitionTime: '2026-12-31T12:50:56Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2026-12-31T15:37:37Z', node.gke.io/machine-termination-datetime: '2026-12-31T15:37:37Z'}
    creationTimestamp: '2026-12-31T12:50:56Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t0a0ae4-job-maintained-537b5-9b39e04b1b455717, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      flexkeeper.dev/capacity: job-maintained-537b5-63a83061ce-1, flexkeeper.dev/claim-uid: 9b1493e3-5884-438f-a748-d3899bb3eada, flexkeeper.dev/namespace: t0a0ae4,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c6, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67c6
    resourceVersion: '1162'
    uid: bf7480d7-79a6-4b20-bd3f-b43ff62a2a1e
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67c6
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:56Z', lastTransitionTime: '2026-12-31T12:50:56Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2027-01-01T12:50:58Z', node.gke.io/machine-termination-datetime: '2026-12-31T15:37:37Z'}
    creationTimestamp: '2026-12-31T12:50:56Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t0a0ae4-jobset-gang-060eb-9e-5afc4db2a09474fd, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      flexkeeper.dev/capacity: jobset-gang-060eb-562b6e4911-1, flexkeeper.dev/claim-uid: 63723341-d394-444a-82f8-5adab6f6c153, flexkeeper.dev/namespace: t0a0ae4,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c8, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-67c8
    resourceVersion: '1044'
    uid: 03d5aa0d-8a81-48b6-982c-cd2f8c475d5d
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-67c8
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:56Z', lastTransitionTime: '2026-12-31T12:50:56Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2027-01-01T12:50:59Z', node.gke.io/machine-termination-datetime: '2026-12-31T15:37:37Z'}
    creationTimestamp: '2026-12-31T12:50:56Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t0a0ae4-job-solo-7d725-105b3-d3d1246b0f3acda7, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      flexkeeper.dev/capacity: job-solo-7d725-6c78caf8d6-1, flexkeeper.dev/claim-uid: 70178377-f8b2-406f-a20c-5895f32c1e28, flexkeeper.dev/namespace: t0a0ae4, kubernetes.io/arch: amd64,
      kubernetes.io/hostname: gke-sandbox-l4-queued-67ca, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-67ca
    resourceVersion: '1102'
    uid: 3d42ad89-12e5-4725-867d-fac4cbb48fc2
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-67ca
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:56Z', lastTransitionTime: '2026-12-31T12:50:56Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
