# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:50:42.395489+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityPolicy
  metadata: {creationTimestamp: '2026-12-31T12:50:35Z', generation: 1, name: t108f95, resourceVersion: '389', uid: 818d5cab-a0d5-4d39-b4a1-d86eb13a5c61}
  spec:
    dynamicSlice: {allowDegraded: false, formationTimeoutSeconds: 300, quarantineSeconds: 1800}
    holdSeconds: 3600
    instanceGroup: {activationTimeoutSeconds: 86400, maxInstances: 64}
    nodeByNode: {taintEndingNodes: true}
    podSetUpdates: {}
    preflight: {}
    provisioningClassName: queued-provisioning.gke.io
    recycling: {action: Renew, graceSeconds: 600, handover: Pause, maxLeadTimeSeconds: 604800, onOverrun: Warn, stopMarginSeconds: 60}
    repair: {askForAllAfterSeconds: 3600, maintenanceNotReadySeconds: 3600, maxIdleSeconds: 86400, maxSpareNodes: 1, notReadySeconds: 300, scope: MissingNodes}
    retryStrategy: {backoffBaseSeconds: 1, backoffLimitCount: 3, backoffMaxSeconds: 1}
    runDuration: {maxSeconds: 604800, startupMarginSeconds: 900}
    source: Queued
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:35Z', message: Checks can use this policy., observedGeneration: 1, reason: Active, status: 'True', type: Ready}
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:50:35Z', generation: 1, name: default, resourceVersion: '592', uid: 82ba7ac7-ea7b-46b1-ab2c-121ac71973ad}
  spec:
    cancelCooldownSeconds: 1
    gatherSeconds: 3600
    headroom: 0
    limit: 1
    obtainabilityZones: 4
    perAccelerator: {}
    perNamespace: {}
    refusalBackoff: {pauseSeconds: 60, probeBaseSeconds: 600, probeMaxSeconds: 14400}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:35Z', message: Slots are granted up to the limit., observedGeneration: 1, reason: Granting, status: 'True', type: Ready}
    effectiveLimit: 1
    used: {others: 0, ours: 1}
    waiting: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:50:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t108f95
    resourceVersion: '392'
    uid: c7059ce4-3783-498c-83ee-fa23d3ac19d1
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: t108f95}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:35Z', message: flexkeeper serves this check., observedGeneration: 1, reason: Active, status: 'True', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:50:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t108f95
    resourceVersion: '391'
    uid: 4e52a2ce-89ac-40aa-ae12-a7f96b950fa3
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:50:35Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t108f95
    resourceVersion: '563'
    uid: f6662674-3ca5-4a2d-8640-bc41020e9620
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: t108f95}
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
      - name: t108f95
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 3
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:35Z', message: Can admit new workloads, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t108f95
      resources:
      - {borrowed: '0', name: cpu, total: 600m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '6'}
    flavorsUsage:
    - name: t108f95
      resources:
      - {borrowed: '0', name: cpu, total: 600m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '6'}
    pendingWorkloads: 0
    reservingWorkloads: 3
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:50:35Z', generation: 1, name: flex, namespace: t108f95, resourceVersion: '549', uid: 20355b40-6da1-4d2c-9122-a4eeb6edceba}
  spec: {clusterQueue: t108f95, stopPolicy: None}
  status:
    admittedWorkloads: 3
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:35Z', message: Can submit new workloads to localQueue, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t108f95
      resources:
      - {name: cpu, total: 600m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '6'}
    flavorsUsage:
    - name: t108f95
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
    creationTimestamp: '2026-12-31T12:50:36Z'
    generation: 6
    name: job-asking-e4807-c7a9b9dcdf
    namespace: t108f95
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-asking-e4807, uid: dc73f1dc-ff11-49a2-b7b4-5062e739a568}
    resourceVersion: '595'
    uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043
  spec:
    admissionCheck: t108f95
    arrival: 408
    job: {apiVersion: batch/v1, kind: Job, name: asking, uid: 02fb0472-1c81-460f-b24c-7cbadd38b609}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-asking-e4807, uid: dc73f1dc-ff11-49a2-b7b4-5062e739a568}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      placement: 5d285c4bc58a1247
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:37:18Z'
        grantedAt: '2026-12-31T12:50:36Z'
        name: job-asking-e4807-803bb3f025-1
        nodeLabel: gke-t108f95-job-asking-e4807-803-48e0b4512518ab21
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:37Z'
        slots: 1
        slotsHeld: 0
        uid: 9a99f17f-9f63-4d2e-8fa2-8d62a1494ee5
        whole: true
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
      used: true
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: 'The job''s nodes end at 2026-12-31T15:37:18Z. Waiting for GKE to provide 2 nvidia-l4 for 7d (request
        job-asking-e4807-a4d130ba94-2). GKE says: Waiting for resources. Currently there are not enough resources available to fulfill the request.', reason: WaitingForCapacity,
      status: 'True', type: Ready}
    expiresAt: '2026-12-31T15:37:18Z'
    failures: 0
    fallBacks: 0
    grants: 2
    message: 'The job''s nodes end at 2026-12-31T15:37:18Z. Waiting for GKE to provide 2 nvidia-l4 for 7d (request job-asking-e4807-a4d130ba94-2). GKE says: Waiting
      for resources. Currently there are not enough resources available to fulfill the request.'
    phase: Renewing
    quarantines: []
    reason: WaitingForCapacity
    renewals: 0
    renewsAt: '2026-12-31T12:50:38Z'
    repairs: 0
    reservation: 0@1798721436
    successor:
      generation: 2
      placement: 5d285c4bc58a1247
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        grantedAt: '2026-12-31T12:50:39Z'
        name: job-asking-e4807-a4d130ba94-2
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        slots: 1
        slotsHeld: 1
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 4}
      at: '2026-12-31T12:50:39Z'
      runningSeconds: 2
      stoppedSeconds: 0
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:50:36Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:50:37Z'
    generation: 6
    name: job-in-line-5e08f-aa90826acb
    namespace: t108f95
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-in-line-5e08f, uid: 9e981b5d-f5ef-42ef-a130-f241d7de8ea5}
    resourceVersion: '584'
    uid: c9dd3ca2-7199-4062-89b7-25320caf5af8
  spec:
    admissionCheck: t108f95
    arrival: 417
    job: {apiVersion: batch/v1, kind: Job, name: in-line, uid: 9790967b-2146-49f3-8e83-4866209819e4}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-in-line-5e08f, uid: 9e981b5d-f5ef-42ef-a130-f241d7de8ea5}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      placement: 5d285c4bc58a1247
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:37:19Z'
        grantedAt: '2026-12-31T12:50:37Z'
        name: job-in-line-5e08f-c7bec139e4-1
        nodeLabel: gke-t108f95-job-in-line-5e08f-c7-eaeb0feeb8c07609
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:38Z'
        slots: 1
        slotsHeld: 0
        uid: 2ccf5b4f-9e72-4439-b7b4-510ba462b78c
        whole: true
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
      used: true
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:38Z', message: 'The job''s nodes end at 2026-12-31T15:37:19Z. Waiting in line for 1 slot of the ACTIVE_RESIZE_REQUESTS
        quota. This costs the job no retries, and needs no action. To see the quota: kubectl get resizerequestquota.', reason: WaitingForSlot, status: 'True', type: Ready}
    expiresAt: '2026-12-31T15:37:19Z'
    failures: 0
    fallBacks: 0
    grants: 1
    message: 'The job''s nodes end at 2026-12-31T15:37:19Z. Waiting in line for 1 slot of the ACTIVE_RESIZE_REQUESTS quota. This costs the job no retries, and needs
      no action. To see the quota: kubectl get resizerequestquota.'
    phase: Renewing
    quarantines: []
    reason: WaitingForSlot
    renewals: 0
    renewsAt: '2026-12-31T12:50:39Z'
    repairs: 0
    reservation: 0@1798721436
    successor:
      generation: 2
      placement: 5d285c4bc58a1247
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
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
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 2}
      at: '2026-12-31T12:50:39Z'
      runningSeconds: 1
      stoppedSeconds: 0
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:50:37Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:50:36Z'
    generation: 7
    name: job-noticed-fda26-59cb1a8e65
    namespace: t108f95
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-noticed-fda26, uid: e402e516-656f-4d6f-877d-102fdad4aacc}
    resourceVersion: '573'
    uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed
  spec:
    admissionCheck: t108f95
    arrival: 409
    job: {apiVersion: batch/v1, kind: Job, name: noticed, uid: de8885b5-a156-4288-bba6-c75a1bb058bd}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-noticed-fda26, uid: e402e516-656f-4d6f-877d-102fdad4aacc}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      placement: 5d285c4bc58a1247
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:37:18Z'
        grantedAt: '2026-12-31T12:50:37Z'
        name: job-noticed-fda26-376a1d8b29-1
        nodeLabel: gke-t108f95-job-noticed-fda26-37-7e8beeb8c9bb8b9a
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:37Z'
        slots: 1
        slotsHeld: 0
        uid: 6905e35c-9a28-419a-b3c6-778c30592e1e
        whole: true
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
      used: true
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: 'Fresh nodes are ready. It stops at 2026-12-31T13:00:40Z.', reason: SuccessorReady, status: 'True', type: Ready}
    expiresAt: '2026-12-31T15:37:18Z'
    failures: 0
    fallBacks: 0
    grants: 2
    handover: {method: Pause, reason: SuccessorReady, stopAt: '2026-12-31T13:00:40Z'}
    message: Fresh nodes are ready. It stops at 2026-12-31T13:00:40Z.
    phase: HandingOver
    quarantines: []
    reason: SuccessorReady
    renewals: 0
    renewsAt: '2026-12-31T12:50:38Z'
    repairs: 0
    reservation: 0@1798721436
    successor:
      assembled: true
      generation: 2
      heldUntil: '2026-12-31T14:00:40Z'
      placement: 5d285c4bc58a1247
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T18:24:00Z'
        grantedAt: '2026-12-31T12:50:38Z'
        name: job-noticed-fda26-1808df51fc-2
        nodeLabel: gke-t108f95-job-noticed-fda26-18-75e37e88168554f9
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:39Z'
        slots: 1
        slotsHeld: 0
        uid: e4cc3cc4-e7c8-46c7-8f7f-bc08048ff90a
        whole: true
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {maxRunDurationSeconds: '604800'}
        provisioningClassName: queued-provisioning.gke.io
        runDurationSeconds: 604800
        source: Queued
    usage:
      acceleratorSeconds:
        nvidia-l4: {idle: 0, overlap: 0, running: 4}
      at: '2026-12-31T12:50:39Z'
      runningSeconds: 2
      stoppedSeconds: 0
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:50:36Z'
    waits: 0
    warnings: []
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:36Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    name: job-asking-e4807-803bb3f025-1
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-asking-e4807-c7a9b9dcdf, uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    resourceVersion: '452'
    uid: 9a99f17f-9f63-4d2e-8fa2-8d62a1494ee5
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-asking-e4807-803bb3f025-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-a-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-asking-e4807-803bb3f025-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t108f95-job-asking-e4807-803-48e0b4512518ab21, SelectedZone: us-central1-a}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:39Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    name: job-asking-e4807-a4d130ba94-2
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-asking-e4807-c7a9b9dcdf, uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    resourceVersion: '594'
    uid: 4e24e7b2-c365-43cd-bf88-aa06ff636aa0
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-asking-e4807-a4d130ba94-2}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:39Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:39Z', message: Waiting for resources. Currently there are not enough resources available to fulfill the request., reason: ResourcePoolExhausted,
      status: 'False', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-asking-e4807-a4d130ba94-2, ProvisioningMode: resize_request, ResizeRequestName: gke-t108f95-job-asking-e4807-a4d-45d8e9f01b15d01a, SelectedZone: us-central1-b}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:38Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: c9dd3ca2-7199-4062-89b7-25320caf5af8}
    name: job-in-line-5e08f-c7bec139e4-1
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-in-line-5e08f-aa90826acb, uid: c9dd3ca2-7199-4062-89b7-25320caf5af8}
    resourceVersion: '530'
    uid: 2ccf5b4f-9e72-4439-b7b4-510ba462b78c
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-in-line-5e08f-c7bec139e4-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:38Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:38Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-c-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-in-line-5e08f-c7bec139e4-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t108f95-job-in-line-5e08f-c7-eaeb0feeb8c07609, SelectedZone: us-central1-c}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:38Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    name: job-noticed-fda26-1808df51fc-2
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-noticed-fda26-59cb1a8e65, uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    resourceVersion: '571'
    uid: e4cc3cc4-e7c8-46c7-8f7f-bc08048ff90a
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-noticed-fda26-1808df51fc-2}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:38Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:39Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-a-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-noticed-fda26-1808df51fc-2, ProvisioningMode: resize_request, ResizeRequestName: gke-t108f95-job-noticed-fda26-18-75e37e88168554f9, SelectedZone: us-central1-a}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:37Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    name: job-noticed-fda26-376a1d8b29-1
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-noticed-fda26-59cb1a8e65, uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    resourceVersion: '491'
    uid: 6905e35c-9a28-419a-b3c6-778c30592e1e
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-noticed-fda26-376a1d8b29-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-noticed-fda26-376a1d8b29-1, ProvisioningMode: resize_request, ResizeRequestName: gke-t108f95-job-noticed-fda26-37-7e8beeb8c9bb8b9a, SelectedZone: us-central1-b}
- apiVersion: v1
  kind: PodTemplate
  metadata:
    creationTimestamp: '2026-12-31T12:50:36Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    name: job-asking-e4807-803bb3f025-1
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-asking-e4807-c7a9b9dcdf, uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    resourceVersion: '423'
    uid: 061b26f1-78a2-4e61-901d-a83b5b1fdace
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: asking}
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
    creationTimestamp: '2026-12-31T12:50:39Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    name: job-asking-e4807-a4d130ba94-2
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-asking-e4807-c7a9b9dcdf, uid: ae3aefdc-5929-4ac4-905d-3aea7bac1043}
    resourceVersion: '580'
    uid: 8c078a00-a23f-4821-8ac4-90bd8a867abc
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: asking}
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
    creationTimestamp: '2026-12-31T12:50:38Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: c9dd3ca2-7199-4062-89b7-25320caf5af8}
    name: job-in-line-5e08f-c7bec139e4-1
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-in-line-5e08f-aa90826acb, uid: c9dd3ca2-7199-4062-89b7-25320caf5af8}
    resourceVersion: '496'
    uid: 7efa0f4d-e09b-4408-8e5e-893ee0bb782f
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: in-line}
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
    creationTimestamp: '2026-12-31T12:50:38Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    name: job-noticed-fda26-1808df51fc-2
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-noticed-fda26-59cb1a8e65, uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    resourceVersion: '557'
    uid: eecd7732-aa5d-4cb0-a1ed-2f71472c700f
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: noticed}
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
    creationTimestamp: '2026-12-31T12:50:37Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    name: job-noticed-fda26-376a1d8b29-1
    namespace: t108f95
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-noticed-fda26-59cb1a8e65, uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed}
    resourceVersion: '455'
    uid: 0199593a-35ea-445a-b847-679bd2299766
  template:
    metadata:
      labels: {batch.kubernetes.io/job-name: noticed}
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
    creationTimestamp: '2026-12-31T12:50:36Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609}
    name: job-asking-e4807
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: asking, uid: 02fb0472-1c81-460f-b24c-7cbadd38b609}
    resourceVersion: '554'
    uid: dc73f1dc-ff11-49a2-b7b4-5062e739a568
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: asking}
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
      clusterQueue: t108f95
      podSetAssignments:
      - count: 2
        flavors: {cpu: t108f95, nvidia.com/gpu: t108f95}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:50:37Z'
      message: GKE has provided 2 nvidia-l4 for 7d (request job-asking-e4807-803bb3f025-1).
      name: t108f95
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-asking-e4807-803bb3f025-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: dc73f1dc-ff11-49a2-b7b4-5062e739a568}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:36Z', message: Quota reserved in ClusterQueue t108f95, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:50:38Z', message: All pods reached readiness and the workload is running, observedGeneration: 1, reason: Started, status: 'True',
      type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:50:36Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 9790967b-2146-49f3-8e83-4866209819e4}
    name: job-in-line-5e08f
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: in-line, uid: 9790967b-2146-49f3-8e83-4866209819e4}
    resourceVersion: '593'
    uid: 9e981b5d-f5ef-42ef-a130-f241d7de8ea5
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: in-line}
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
      clusterQueue: t108f95
      podSetAssignments:
      - count: 2
        flavors: {cpu: t108f95, nvidia.com/gpu: t108f95}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:50:38Z'
      message: GKE has provided 2 nvidia-l4 for 7d (request job-in-line-5e08f-c7bec139e4-1).
      name: t108f95
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-in-line-5e08f-c7bec139e4-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 9e981b5d-f5ef-42ef-a130-f241d7de8ea5}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:36Z', message: Quota reserved in ClusterQueue t108f95, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:50:38Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:50:39Z', message: All pods reached readiness and the workload is running, observedGeneration: 1, reason: Started, status: 'True',
      type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:50:36Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: de8885b5-a156-4288-bba6-c75a1bb058bd}
    name: job-noticed-fda26
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: noticed, uid: de8885b5-a156-4288-bba6-c75a1bb058bd}
    resourceVersion: '569'
    uid: e402e516-656f-4d6f-877d-102fdad4aacc
  spec:
    active: true
    podSets:
    - count: 2
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: noticed}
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
      clusterQueue: t108f95
      podSetAssignments:
      - count: 2
        flavors: {cpu: t108f95, nvidia.com/gpu: t108f95}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:50:37Z'
      message: GKE has provided 2 nvidia-l4 for 7d (request job-noticed-fda26-376a1d8b29-1).
      name: t108f95
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-noticed-fda26-376a1d8b29-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: e402e516-656f-4d6f-877d-102fdad4aacc}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:36Z', message: Quota reserved in ClusterQueue t108f95, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:50:37Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:50:39Z', message: All pods reached readiness and the workload is running, observedGeneration: 1, reason: Started, status: 'True',
      type: PodsReady}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {flexkeeper.dev/lead-time-seconds: '10000'}
    creationTimestamp: '2026-12-31T12:50:36Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: asking
    namespace: t108f95
    resourceVersion: '577'
    uid: 02fb0472-1c81-460f-b24c-7cbadd38b609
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
      matchLabels: {batch.kubernetes.io/controller-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609}
    suspend: false
    template:
      metadata:
        annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-asking-e4807-803bb3f025-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
          kueue.x-k8s.io/workload: job-asking-e4807}
        labels: {batch.kubernetes.io/controller-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609, batch.kubernetes.io/job-name: asking, controller-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: dc73f1dc-ff11-49a2-b7b4-5062e739a568, job-name: asking, kueue.x-k8s.io/cluster-queue-name: t108f95,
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
    - {lastProbeTime: '2026-12-31T12:50:37Z', lastTransitionTime: '2026-12-31T12:50:37Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 2
    startTime: '2026-12-31T12:50:37Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {flexkeeper.dev/lead-time-seconds: '10000'}
    creationTimestamp: '2026-12-31T12:50:36Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: in-line
    namespace: t108f95
    resourceVersion: '590'
    uid: 9790967b-2146-49f3-8e83-4866209819e4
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
      matchLabels: {batch.kubernetes.io/controller-uid: 9790967b-2146-49f3-8e83-4866209819e4}
    suspend: false
    template:
      metadata:
        annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-in-line-5e08f-c7bec139e4-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
          kueue.x-k8s.io/workload: job-in-line-5e08f}
        labels: {batch.kubernetes.io/controller-uid: 9790967b-2146-49f3-8e83-4866209819e4, batch.kubernetes.io/job-name: in-line, controller-uid: 9790967b-2146-49f3-8e83-4866209819e4,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 9e981b5d-f5ef-42ef-a130-f241d7de8ea5, job-name: in-line, kueue.x-k8s.io/cluster-queue-name: t108f95,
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
    - {lastProbeTime: '2026-12-31T12:50:38Z', lastTransitionTime: '2026-12-31T12:50:38Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 2
    startTime: '2026-12-31T12:50:38Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {flexkeeper.dev/lead-time-seconds: '10000'}
    creationTimestamp: '2026-12-31T12:50:36Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: noticed
    namespace: t108f95
    resourceVersion: '565'
    uid: de8885b5-a156-4288-bba6-c75a1bb058bd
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
      matchLabels: {batch.kubernetes.io/controller-uid: de8885b5-a156-4288-bba6-c75a1bb058bd}
    suspend: false
    template:
      metadata:
        annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-noticed-fda26-376a1d8b29-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
          kueue.x-k8s.io/workload: job-noticed-fda26}
        labels: {batch.kubernetes.io/controller-uid: de8885b5-a156-4288-bba6-c75a1bb058bd, batch.kubernetes.io/job-name: noticed, controller-uid: de8885b5-a156-4288-bba6-c75a1bb058bd,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: e402e516-656f-4d6f-877d-102fdad4aacc, job-name: noticed, kueue.x-k8s.io/cluster-queue-name: t108f95,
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
    - {lastProbeTime: '2026-12-31T12:50:38Z', lastTransitionTime: '2026-12-31T12:50:38Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 2
    startTime: '2026-12-31T12:50:38Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-asking-e4807-803bb3f025-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-asking-e4807}
    creationTimestamp: '2026-12-31T12:50:37Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: asking-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: asking,
      controller-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: dc73f1dc-ff11-49a2-b7b4-5062e739a568, job-name: asking,
      kueue.x-k8s.io/cluster-queue-name: t108f95, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: asking-0-wp29d
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: asking, uid: 02fb0472-1c81-460f-b24c-7cbadd38b609}
    resourceVersion: '476'
    uid: 3845c915-a390-4010-b041-5f985047408d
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-rmc7c, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: asking-0
    nodeName: gke-sandbox-l4-queued-67ba
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-asking-e4807-803-48e0b4512518ab21, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-rmc7c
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:37Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:37Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-asking-e4807-803bb3f025-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-asking-e4807}
    creationTimestamp: '2026-12-31T12:50:37Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: asking-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: asking,
      controller-uid: 02fb0472-1c81-460f-b24c-7cbadd38b609, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: dc73f1dc-ff11-49a2-b7b4-5062e739a568, job-name: asking,
      kueue.x-k8s.io/cluster-queue-name: t108f95, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: asking-1-g4d5x
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: asking, uid: 02fb0472-1c81-460f-b24c-7cbadd38b609}
    resourceVersion: '481'
    uid: 97993c01-4471-40f6-a719-b69f926a3867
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-sbq2k, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: asking-1
    nodeName: gke-sandbox-l4-queued-67b9
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-asking-e4807-803-48e0b4512518ab21, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-sbq2k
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:37Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:37Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:37Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-in-line-5e08f-c7bec139e4-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-in-line-5e08f}
    creationTimestamp: '2026-12-31T12:50:38Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: in-line-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 9790967b-2146-49f3-8e83-4866209819e4, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: in-line,
      controller-uid: 9790967b-2146-49f3-8e83-4866209819e4, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 9e981b5d-f5ef-42ef-a130-f241d7de8ea5, job-name: in-line,
      kueue.x-k8s.io/cluster-queue-name: t108f95, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: in-line-0-svjf4
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: in-line, uid: 9790967b-2146-49f3-8e83-4866209819e4}
    resourceVersion: '546'
    uid: 16d62827-d4a9-4716-8328-eb3b015f466e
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-r5qsp, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: in-line-0
    nodeName: gke-sandbox-l4-queued-67be
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-in-line-5e08f-c7-eaeb0feeb8c07609, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-r5qsp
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:38Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:38Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-in-line-5e08f-c7bec139e4-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-in-line-5e08f}
    creationTimestamp: '2026-12-31T12:50:38Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: in-line-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 9790967b-2146-49f3-8e83-4866209819e4, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: in-line,
      controller-uid: 9790967b-2146-49f3-8e83-4866209819e4, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 9e981b5d-f5ef-42ef-a130-f241d7de8ea5, job-name: in-line,
      kueue.x-k8s.io/cluster-queue-name: t108f95, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: in-line-1-ljwd4
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: in-line, uid: 9790967b-2146-49f3-8e83-4866209819e4}
    resourceVersion: '551'
    uid: 6f16a7a1-afdf-4229-903c-12ad9af90a6d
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-9mbrb, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: in-line-1
    nodeName: gke-sandbox-l4-queued-67bd
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-in-line-5e08f-c7-eaeb0feeb8c07609, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-9mbrb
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:38Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:38Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-noticed-fda26-376a1d8b29-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', flexkeeper.dev/handover-at: '2026-12-31T13:00:40Z',
      kueue.x-k8s.io/workload: job-noticed-fda26}
    creationTimestamp: '2026-12-31T12:50:38Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: noticed-0-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: de8885b5-a156-4288-bba6-c75a1bb058bd, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: noticed,
      controller-uid: de8885b5-a156-4288-bba6-c75a1bb058bd, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: e402e516-656f-4d6f-877d-102fdad4aacc, job-name: noticed,
      kueue.x-k8s.io/cluster-queue-name: t108f95, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: noticed-0-kvgxn
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: noticed, uid: de8885b5-a156-4288-bba6-c75a1bb058bd}
    resourceVersion: '579'
    uid: 3c36b3bc-619f-4e0c-8a99-29eff3947488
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-rqfgt, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: noticed-0
    nodeName: gke-sandbox-l4-queued-67bb
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-noticed-fda26-37-7e8beeb8c9bb8b9a, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-rqfgt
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:38Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:38Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-noticed-fda26-376a1d8b29-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', flexkeeper.dev/handover-at: '2026-12-31T13:00:40Z',
      kueue.x-k8s.io/workload: job-noticed-fda26}
    creationTimestamp: '2026-12-31T12:50:38Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: noticed-1-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: de8885b5-a156-4288-bba6-c75a1bb058bd, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: noticed,
      controller-uid: de8885b5-a156-4288-bba6-c75a1bb058bd, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: e402e516-656f-4d6f-877d-102fdad4aacc, job-name: noticed,
      kueue.x-k8s.io/cluster-queue-name: t108f95, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: noticed-1-25lmm
    namespace: t108f95
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: noticed, uid: de8885b5-a156-4288-bba6-c75a1bb058bd}
    resourceVersion: '581'
    uid: 79d2df3c-1365-4cc4-b1d6-af02c79239d2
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-zqwnm, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: noticed-1
    nodeName: gke-sandbox-l4-queued-67bc
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-noticed-fda26-37-7e8beeb8c9bb8b9a, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-zqwnm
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:38Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:38Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:38Z'
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:18Z'}
    creationTimestamp: '2026-12-31T12:50:37Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-asking-e4807-803-48e0b4512518ab21, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67b9, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67b9
    resourceVersion: '450'
    uid: b2cc6931-b47c-43f1-8d75-07ca5b808b09
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67b9
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:37Z', lastTransitionTime: '2026-12-31T12:50:37Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:18Z'}
    creationTimestamp: '2026-12-31T12:50:37Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-asking-e4807-803-48e0b4512518ab21, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67ba, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67ba
    resourceVersion: '451'
    uid: 7716c360-47df-4810-a028-69fdf564e93e
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67ba
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:37Z', lastTransitionTime: '2026-12-31T12:50:37Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:18Z'}
    creationTimestamp: '2026-12-31T12:50:37Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-noticed-fda26-37-7e8beeb8c9bb8b9a, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67bb, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-67bb
    resourceVersion: '489'
    uid: 1f26d6e0-2ed6-442f-ad42-b844f0218443
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-67bb
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:37Z', lastTransitionTime: '2026-12-31T12:50:37Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:18Z'}
    creationTimestamp: '2026-12-31T12:50:37Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-noticed-fda26-37-7e8beeb8c9bb8b9a, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67bc, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-67bc
    resourceVersion: '490'
    uid: 3b47a8e4-dc8f-4152-b9cc-f01518c62593
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-67bc
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:37Z', lastTransitionTime: '2026-12-31T12:50:37Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:19Z'}
    creationTimestamp: '2026-12-31T12:50:38Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-in-line-5e08f-c7-eaeb0feeb8c07609, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67bd, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-c}
    name: gke-sandbox-l4-queued-67bd
    resourceVersion: '528'
    uid: 28965b95-cdea-4d3a-8dff-db7ea84be55d
  spec:
    providerID: gce://sandbox/us-central1-c/gke-sandbox-l4-queued-67bd
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:38Z', lastTransitionTime: '2026-12-31T12:50:38Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:19Z'}
    creationTimestamp: '2026-12-31T12:50:38Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-in-line-5e08f-c7-eaeb0feeb8c07609, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67be, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-c}
    name: gke-sandbox-l4-queued-67be
    resourceVersion: '529'
    uid: 5bea56e7-b8bc-4d6e-881c-136f2d3bfdf6
  spec:
    providerID: gce://sandbox/us-central1-c/gke-sandbox-l4-queued-67be
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:38Z', lastTransitionTime: '2026-12-31T12:50:38Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2026-12-31T14:00:40Z', node.gke.io/machine-termination-datetime: '2026-12-31T18:24:00Z'}
    creationTimestamp: '2026-12-31T12:50:39Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-noticed-fda26-18-75e37e88168554f9, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      flexkeeper.dev/claim-uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed, kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67bf, kubernetes.io/os: linux,
      node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1, topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67bf
    resourceVersion: '576'
    uid: cfac255b-3880-431d-a7bd-912048fa7927
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67bf
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:39Z', lastTransitionTime: '2026-12-31T12:50:39Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2026-12-31T14:00:40Z', node.gke.io/machine-termination-datetime: '2026-12-31T18:24:00Z'}
    creationTimestamp: '2026-12-31T12:50:39Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-t108f95-job-noticed-fda26-18-75e37e88168554f9, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      flexkeeper.dev/claim-uid: 6346ed64-0e4a-43ff-991c-488b5926f0ed, kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c0, kubernetes.io/os: linux,
      node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1, topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67c0
    resourceVersion: '575'
    uid: 393063e6-6302-41ac-95d9-0a364fb89c3f
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67c0
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:39Z', lastTransitionTime: '2026-12-31T12:50:39Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
