# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:50:51.800157+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityPolicy
  metadata: {creationTimestamp: '2026-12-31T12:50:46Z', generation: 1, name: tfca303, resourceVersion: '696', uid: 57d09438-0a60-42db-992b-010310c9e0ad}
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
    - {lastTransitionTime: '2026-12-31T12:50:46Z', message: Checks can use this policy., observedGeneration: 1, reason: Active, status: 'True', type: Ready}
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:50:46Z', generation: 1, name: default, resourceVersion: '791', uid: aab36c38-29cd-458a-825f-b17b1e775557}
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
    - {lastTransitionTime: '2026-12-31T12:50:46Z', message: Slots are granted up to the limit., observedGeneration: 1, reason: Granting, status: 'True', type: Ready}
    effectiveLimit: 5
    used: {others: 0, ours: 0}
    waiting: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:50:46Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tfca303
    resourceVersion: '698'
    uid: b552b951-f330-4a2a-8b96-6f35b6d645c5
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: tfca303}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:46Z', message: flexkeeper serves this check., observedGeneration: 1, reason: Active, status: 'True', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:50:46Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tfca303
    resourceVersion: '697'
    uid: 84630a5f-060e-45d6-96eb-800e26b6fcf5
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:50:46Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: tfca303
    resourceVersion: '793'
    uid: c9774f25-31e0-44f2-a72b-f4b644777245
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: tfca303}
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
      - name: tfca303
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:46Z', message: Can admit new workloads, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: tfca303
      resources:
      - {borrowed: '0', name: cpu, total: 200m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '2'}
    flavorsUsage:
    - name: tfca303
      resources:
      - {borrowed: '0', name: cpu, total: '0'}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '0'}
    pendingWorkloads: 0
    reservingWorkloads: 1
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:50:46Z', generation: 1, name: flex, namespace: tfca303, resourceVersion: '792', uid: 9b5ab214-5c0d-4352-b044-d396c37327aa}
  spec: {clusterQueue: tfca303, stopPolicy: None}
  status:
    admittedWorkloads: 0
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:46Z', message: Can submit new workloads to localQueue, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: tfca303
      resources:
      - {name: cpu, total: 200m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '2'}
    flavorsUsage:
    - name: tfca303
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
    creationTimestamp: '2026-12-31T12:50:46Z'
    generation: 8
    name: job-train-ccb90-5edf02b7e0
    namespace: tfca303
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-train-ccb90, uid: 65b4215f-4857-4891-89bc-84539d394c17}
    resourceVersion: '774'
    uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6
  spec:
    admissionCheck: tfca303
    arrival: 708
    job: {apiVersion: batch/v1, kind: Job, name: train, uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-train-ccb90, uid: 65b4215f-4857-4891-89bc-84539d394c17}
  status:
    asked: 2 nvidia-l4 for 7d
    capacity:
      assembled: true
      generation: 1
      placement: 678043702e16b41a
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T15:37:28Z'
        grantedAt: '2026-12-31T12:50:46Z'
        name: job-train-ccb90-ac4bbc3d01-1
        nodeLabel: gke-tfca303-job-train-ccb90-ac4b-846d95891e957b42
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:47Z'
        slots: 1
        slotsHeld: 0
        uid: 7384195b-9ca4-4f69-baef-0a487f2bb19b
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
    - {lastTransitionTime: '2026-12-31T12:50:48Z', message: Fresh nodes are ready. Waiting for the job's pods to stop., reason: SuccessorReady, status: 'False', type: Ready}
    expiresAt: '2026-12-31T15:37:28Z'
    failures: 0
    fallBacks: 0
    grants: 2
    handover: {keepUntil: '2026-12-31T13:50:49Z', method: Pause, reason: SuccessorReady, stopAt: '2026-12-31T12:50:48Z', stoppingSince: '2026-12-31T12:50:48Z'}
    message: Fresh nodes are ready. Waiting for the job's pods to stop.
    phase: HandingOver
    quarantines: []
    reason: SuccessorReady
    renewals: 0
    repairs: 0
    reservation: 0@1798721446
    successor:
      assembled: true
      generation: 2
      heldUntil: '2026-12-31T13:50:49Z'
      placement: 678043702e16b41a
      renewing: true
      requests:
      - accelerator: nvidia-l4
        count: 2
        endsAt: '2026-12-31T18:24:09Z'
        grantedAt: '2026-12-31T12:50:48Z'
        name: job-train-ccb90-40e8bb926a-2
        nodeLabel: gke-tfca303-job-train-ccb90-40e8-c9f20e7bfa6dde9e
        podRequests: {cpu: 100m, nvidia.com/gpu: '1'}
        podSets: [main]
        podsPerNode: 1
        pool: l4-queued
        provisionedAt: '2026-12-31T12:50:48Z'
        slots: 1
        slotsHeld: 0
        uid: 2071bb78-038c-440d-a4e1-4c747f30128d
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
        nvidia-l4: {idle: 0, overlap: 0, running: 2}
      at: '2026-12-31T12:50:48Z'
      runningSeconds: 1
      stoppedSeconds: 0
      waitingSeconds: 1
    waitingSince: '2026-12-31T12:50:46Z'
    waits: 0
    warnings: []
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:48Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    name: job-train-ccb90-40e8bb926a-2
    namespace: tfca303
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-train-ccb90-5edf02b7e0, uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    resourceVersion: '768'
    uid: 2071bb78-038c-440d-a4e1-4c747f30128d
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-train-ccb90-40e8bb926a-2}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:48Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:48Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-b-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-train-ccb90-40e8bb926a-2, ProvisioningMode: resize_request, ResizeRequestName: gke-tfca303-job-train-ccb90-40e8-c9f20e7bfa6dde9e, SelectedZone: us-central1-b}
- apiVersion: autoscaling.x-k8s.io/v1
  kind: ProvisioningRequest
  metadata:
    creationTimestamp: '2026-12-31T12:50:46Z'
    generation: 1
    labels: {flexkeeper.dev/claim-uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    name: job-train-ccb90-ac4bbc3d01-1
    namespace: tfca303
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-train-ccb90-5edf02b7e0, uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    resourceVersion: '727'
    uid: 7384195b-9ca4-4f69-baef-0a487f2bb19b
  spec:
    parameters: {maxRunDurationSeconds: '604800'}
    podSets:
    - count: 2
      podTemplateRef: {name: job-train-ccb90-ac4bbc3d01-1}
    provisioningClassName: queued-provisioning.gke.io
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:46Z', message: Provisioning Request was successfully queued., reason: SuccessfullyQueued, status: 'True', type: Accepted}
    - {lastTransitionTime: '2026-12-31T12:50:47Z', message: Provisioning Request was successfully provisioned., reason: Provisioned, status: 'True', type: Provisioned}
    provisioningClassDetails: {AcceleratorType: nvidia-l4, NodeGroupName: gke-sandbox-l4-queued-us-central1-a-grp, NodePoolAutoProvisioned: 'false', NodePoolName: l4-queued,
      PodTemplateName: job-train-ccb90-ac4bbc3d01-1, ProvisioningMode: resize_request, ResizeRequestName: gke-tfca303-job-train-ccb90-ac4b-846d95891e957b42, SelectedZone: us-central1-a}
- apiVersion: v1
  kind: PodTemplate
  metadata:
    creationTimestamp: '2026-12-31T12:50:48Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    name: job-train-ccb90-40e8bb926a-2
    namespace: tfca303
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-train-ccb90-5edf02b7e0, uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    resourceVersion: '758'
    uid: 408d59e5-b07d-4e1e-ad4b-949fbcfa3a2c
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
    creationTimestamp: '2026-12-31T12:50:46Z'
    generation: 1
    labels: {cloud.google.com/apply-warden-policies: 'true', flexkeeper.dev/claim-uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    name: job-train-ccb90-ac4bbc3d01-1
    namespace: tfca303
    ownerReferences:
    - {apiVersion: flexkeeper.dev/v1alpha1, controller: true, kind: CapacityClaim, name: job-train-ccb90-5edf02b7e0, uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6}
    resourceVersion: '715'
    uid: 14d08a73-667d-47e8-9e00-cafa82b7d772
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
    creationTimestamp: '2026-12-31T12:50:46Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc}
    name: job-train-ccb90
    namespace: tfca303
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc}
    resourceVersion: '775'
    uid: 65b4215f-4857-4891-89bc-84539d394c17
  spec:
    active: true
    podSets:
    - count: 2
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
    accumulatedPastExecutionTimeSeconds: 1
    admission:
      clusterQueue: tfca303
      podSetAssignments:
      - count: 2
        flavors: {cpu: tfca303, nvidia.com/gpu: tfca303}
        name: main
        resourceUsage: {cpu: 200m, nvidia.com/gpu: '2'}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:50:48Z'
      message: Fresh nodes are ready. Waiting for the job's pods to stop.
      name: tfca303
      podSetUpdates:
      - annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-train-ccb90-ac4bbc3d01-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 65b4215f-4857-4891-89bc-84539d394c17}
        name: main
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:50:46Z', message: Quota reserved in ClusterQueue tfca303, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:50:48Z', message: 'Paused by admission check tfca303, to move the job to other nodes', observedGeneration: 1, reason: UnsatisfiedChecks,
      status: 'False', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:50:48Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {flexkeeper.dev/lead-time-seconds: '10000'}
    creationTimestamp: '2026-12-31T12:50:46Z'
    generation: 4
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: train
    namespace: tfca303
    resourceVersion: '788'
    uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc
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
      matchLabels: {batch.kubernetes.io/controller-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc}
    suspend: true
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc, batch.kubernetes.io/job-name: train, controller-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc,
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
    - {lastProbeTime: '2026-12-31T12:50:48Z', lastTransitionTime: '2026-12-31T12:50:48Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 2
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-train-ccb90-ac4bbc3d01-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '0', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-train-ccb90}
    creationTimestamp: '2026-12-31T12:50:47Z'
    deletionGracePeriodSeconds: 30
    deletionTimestamp: '2026-12-31T12:51:18Z'
    generateName: train-0-
    generation: 2
    labels: {batch.kubernetes.io/controller-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc, batch.kubernetes.io/job-completion-index: '0', batch.kubernetes.io/job-name: train,
      controller-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 65b4215f-4857-4891-89bc-84539d394c17, job-name: train,
      kueue.x-k8s.io/cluster-queue-name: tfca303, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: train-0-rm42x
    namespace: tfca303
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc}
    resourceVersion: '782'
    uid: 4a14bc39-4e2f-42c8-8ce0-3f1261fa66cb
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-fdw7z, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: train-0
    nodeName: gke-sandbox-l4-queued-67c1
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-tfca303-job-train-ccb90-ac4b-846d95891e957b42, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-fdw7z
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:47Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:47Z'
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {autoscaling.x-k8s.io/consume-provisioning-request: job-train-ccb90-ac4bbc3d01-1, autoscaling.x-k8s.io/provisioning-class-name: queued-provisioning.gke.io,
      batch.kubernetes.io/job-completion-index: '1', cluster-autoscaler.kubernetes.io/safe-to-evict: 'false', kueue.x-k8s.io/workload: job-train-ccb90}
    creationTimestamp: '2026-12-31T12:50:47Z'
    deletionGracePeriodSeconds: 30
    deletionTimestamp: '2026-12-31T12:51:18Z'
    generateName: train-1-
    generation: 2
    labels: {batch.kubernetes.io/controller-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc, batch.kubernetes.io/job-completion-index: '1', batch.kubernetes.io/job-name: train,
      controller-uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc, flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: 65b4215f-4857-4891-89bc-84539d394c17, job-name: train,
      kueue.x-k8s.io/cluster-queue-name: tfca303, kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: train-1-9zgwk
    namespace: tfca303
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: 941f2bd7-ae15-4183-9467-d05db0ca88dc}
    resourceVersion: '781'
    uid: 70c3e15a-c694-43ed-b396-48327be65ce5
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
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-z8c8k, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    hostname: train-1
    nodeName: gke-sandbox-l4-queued-67c2
    nodeSelector: {autoscaling.gke.io/provisioning-request: gke-tfca303-job-train-ccb90-ac4b-846d95891e957b42, cloud.google.com/gke-accelerator: nvidia-l4}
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
    - name: kube-api-access-z8c8k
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:50:47Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:50:47Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:50:47Z'
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:28Z'}
    creationTimestamp: '2026-12-31T12:50:47Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-tfca303-job-train-ccb90-ac4b-846d95891e957b42, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c1, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67c1
    resourceVersion: '725'
    uid: 4c81f01a-d834-4b33-a0b5-7b796398cf13
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67c1
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:47Z', lastTransitionTime: '2026-12-31T12:50:47Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {node.gke.io/machine-termination-datetime: '2026-12-31T15:37:28Z'}
    creationTimestamp: '2026-12-31T12:50:47Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-tfca303-job-train-ccb90-ac4b-846d95891e957b42, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c2, kubernetes.io/os: linux, node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1,
      topology.kubernetes.io/zone: us-central1-a}
    name: gke-sandbox-l4-queued-67c2
    resourceVersion: '726'
    uid: 3ae7bf8a-0354-411a-8cfb-088fb7e0d858
  spec:
    providerID: gce://sandbox/us-central1-a/gke-sandbox-l4-queued-67c2
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:47Z', lastTransitionTime: '2026-12-31T12:50:47Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2026-12-31T13:50:49Z', node.gke.io/machine-termination-datetime: '2026-12-31T18:24:09Z'}
    creationTimestamp: '2026-12-31T12:50:48Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-tfca303-job-train-ccb90-40e8-c9f20e7bfa6dde9e, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      flexkeeper.dev/claim-uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6, kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c3, kubernetes.io/os: linux,
      node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1, topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-67c3
    resourceVersion: '771'
    uid: cec690a4-0d0d-4aba-9808-fcf76227cb58
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-67c3
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:48Z', lastTransitionTime: '2026-12-31T12:50:48Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
- apiVersion: v1
  kind: Node
  metadata:
    annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true', flexkeeper.dev/held-until: '2026-12-31T13:50:49Z', node.gke.io/machine-termination-datetime: '2026-12-31T18:24:09Z'}
    creationTimestamp: '2026-12-31T12:50:48Z'
    labels: {autoscaling.gke.io/provisioning-request: gke-tfca303-job-train-ccb90-40e8-c9f20e7bfa6dde9e, cloud.google.com/gke-accelerator: nvidia-l4, cloud.google.com/gke-flex-start: 'true',
      cloud.google.com/gke-nodepool: l4-queued, cloud.google.com/gke-provisioning: flex-start, cloud.google.com/gke-queued: 'true', cloud.google.com/machine-family: g2,
      flexkeeper.dev/claim-uid: d3520407-536c-40bd-8a43-ec1f8f3fd5f6, kubernetes.io/arch: amd64, kubernetes.io/hostname: gke-sandbox-l4-queued-67c4, kubernetes.io/os: linux,
      node.kubernetes.io/instance-type: g2-standard-32, topology.kubernetes.io/region: us-central1, topology.kubernetes.io/zone: us-central1-b}
    name: gke-sandbox-l4-queued-67c4
    resourceVersion: '772'
    uid: 75274ecb-1f19-4124-bec4-e96824b198a4
  spec:
    providerID: gce://sandbox/us-central1-b/gke-sandbox-l4-queued-67c4
    taints:
    - {effect: NoSchedule, key: nvidia.com/gpu, value: present}
    - {effect: NoSchedule, key: cloud.google.com/gke-queued, value: 'true'}
  status:
    allocatable: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    capacity: {cpu: '32', ephemeral-storage: 1Ti, memory: 128Gi, nvidia.com/gpu: '1', pods: '110'}
    conditions:
    - {lastHeartbeatTime: '2026-12-31T12:50:48Z', lastTransitionTime: '2026-12-31T12:50:48Z', reason: KubeletReady, status: 'True', type: Ready}
    daemonEndpoints:
      kubeletEndpoint: {Port: 0}
    nodeInfo: {architecture: '', bootID: '', containerRuntimeVersion: '', kernelVersion: '', kubeProxyVersion: '', kubeletVersion: '', machineID: '', operatingSystem: '',
      osImage: '', systemUUID: ''}
