# Captured by e2e/chaos/capture.py. Never edit it.
at: '2026-12-31T12:52:49.030489+00:00'
objects:
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityPolicy
  metadata: {creationTimestamp: '2026-12-31T12:52:44Z', generation: 1, name: t529af6, resourceVersion: '1949', uid: df69c99c-56b9-4385-80f1-057d207c9f77}
  spec:
    dynamicSlice: {allowDegraded: false, formationTimeoutSeconds: 300, quarantineSeconds: 1800}
    holdSeconds: 3600
    instanceGroup:
      activationTimeoutSeconds: 86400
      groups: [projects/sandbox/zones/us-east5-b/instanceGroupManagers/t529af6-slice]
      maxInstances: 64
    nodeByNode: {taintEndingNodes: true}
    podSetUpdates: {}
    preflight: {}
    provisioningClassName: queued-provisioning.gke.io
    recycling: {action: Warn, graceSeconds: 300, handover: Pause, maxLeadTimeSeconds: 604800, onOverrun: Warn, stopMarginSeconds: 60}
    repair: {askForAllAfterSeconds: 3600, maintenanceNotReadySeconds: 3600, maxIdleSeconds: 86400, maxSpareNodes: 1, notReadySeconds: 300, scope: MissingNodes}
    retryStrategy: {backoffBaseSeconds: 1, backoffLimitCount: 3, backoffMaxSeconds: 1}
    runDuration: {maxSeconds: 604800, startupMarginSeconds: 900}
    source: InstanceGroup
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:44Z', message: Checks can use this policy., observedGeneration: 1, reason: Active, status: 'True', type: Ready}
- apiVersion: flexkeeper.dev/v1alpha1
  kind: ResizeRequestQuota
  metadata: {creationTimestamp: '2026-12-31T12:52:44Z', generation: 1, name: default, resourceVersion: '1962', uid: 4dcfefe2-0e50-4f47-8ffb-1407033083d9}
  spec:
    cancelCooldownSeconds: 0
    gatherSeconds: 3600
    headroom: 0
    limit: 5
    obtainabilityZones: 4
    perAccelerator: {}
    perNamespace: {}
    refusalBackoff: {pauseSeconds: 60, probeBaseSeconds: 600, probeMaxSeconds: 14400}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:44Z', message: Slots are granted up to the limit., observedGeneration: 1, reason: Granting, status: 'True', type: Ready}
    effectiveLimit: 5
    used: {others: 0, ours: 0}
    waiting: 0
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: AdmissionCheck
  metadata:
    creationTimestamp: '2026-12-31T12:52:44Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t529af6
    resourceVersion: '1951'
    uid: 4440fdc0-a20a-46a4-bde9-63a1ebb42619
  spec:
    controllerName: flexkeeper.dev/capacity
    parameters: {apiGroup: flexkeeper.dev, kind: CapacityPolicy, name: t529af6}
  status:
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:44Z', message: flexkeeper serves this check., observedGeneration: 1, reason: Active, status: 'True', type: Active}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ResourceFlavor
  metadata:
    creationTimestamp: '2026-12-31T12:52:44Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t529af6
    resourceVersion: '1952'
    uid: 4cb0e066-e945-4f0c-8b38-7eb4e87819c1
  spec:
    nodeLabels: {}
    tolerations:
    - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
    - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: ClusterQueue
  metadata:
    creationTimestamp: '2026-12-31T12:52:44Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    name: t529af6
    resourceVersion: '2010'
    uid: 6c7088cc-0c87-444c-9fd2-49de82170b6e
  spec:
    admissionChecksStrategy:
      admissionChecks:
      - {name: t529af6}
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
      - name: t529af6
        resources:
        - {name: cpu, nominalQuota: 100k}
        - {name: memory, nominalQuota: 1000Ti}
        - {name: nvidia.com/gpu, nominalQuota: 10k}
        - {name: google.com/tpu, nominalQuota: 10k}
    stopPolicy: None
  status:
    admittedWorkloads: 1
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:44Z', message: Can admit new workloads, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t529af6
      resources:
      - {borrowed: '0', name: cpu, total: 200m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '0'}
    flavorsUsage:
    - name: t529af6
      resources:
      - {borrowed: '0', name: cpu, total: 100m}
      - {borrowed: '0', name: google.com/tpu, total: '0'}
      - {borrowed: '0', name: memory, total: '0'}
      - {borrowed: '0', name: nvidia.com/gpu, total: '0'}
    pendingWorkloads: 0
    reservingWorkloads: 2
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: LocalQueue
  metadata: {creationTimestamp: '2026-12-31T12:52:44Z', generation: 1, name: flex, namespace: t529af6, resourceVersion: '2009', uid: 458e8d05-cbea-4c5b-aca3-366dda3c7ceb}
  spec: {clusterQueue: t529af6, stopPolicy: None}
  status:
    admittedWorkloads: 1
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:44Z', message: Can submit new workloads to localQueue, observedGeneration: 1, reason: Ready, status: 'True', type: Active}
    flavorsReservation:
    - name: t529af6
      resources:
      - {name: cpu, total: 200m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '0'}
    flavorsUsage:
    - name: t529af6
      resources:
      - {name: cpu, total: 100m}
      - {name: google.com/tpu, total: '0'}
      - {name: memory, total: '0'}
      - {name: nvidia.com/gpu, total: '0'}
    pendingWorkloads: 0
    reservingWorkloads: 2
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:52:44Z'
    generation: 4
    name: job-train-41c47-07d5e1f61d
    namespace: t529af6
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-train-41c47, uid: f3d0a183-bfc0-428b-a684-01aab149495d}
    resourceVersion: '1982'
    uid: d4ba1ef1-6370-4634-bbaa-51d323bb7610
  spec:
    admissionCheck: t529af6
    arrival: 1963
    job: {apiVersion: batch/v1, kind: Job, name: train, uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-train-41c47, uid: f3d0a183-bfc0-428b-a684-01aab149495d}
  status:
    asked: a 4x4 TPU slice
    capacity:
      assembled: true
      generation: 1
      placement: eb66f089fdb6adf5
      requests:
      - accelerator: tpu-vm
        assets: [projects/sandbox/zones/us-east5-b/instanceGroupManagers/t529af6-slice]
        count: 1
        grantedAt: '2026-12-31T12:52:44Z'
        name: job-train-41c47-668913c694-1
        podRequests: {}
        podSets: [main]
        provisionedAt: '2026-12-31T12:52:45Z'
        slots: 0
        slotsHeld: 0
        topology: 4x4
        uid: c584938d-f9b7-4834-913f-c194e95992fd
        zone: us-east5-b
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {topology: 4x4}
        source: InstanceGroup
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:45Z', message: GKE has provided a 4x4 TPU slice (request job-train-41c47-668913c694-1)., reason: Provisioned, status: 'True',
      type: Ready}
    failures: 0
    fallBacks: 0
    grants: 1
    message: GKE has provided a 4x4 TPU slice (request job-train-41c47-668913c694-1).
    phase: Ready
    quarantines: []
    reason: Provisioned
    renewals: 0
    repairs: 0
    reservation: 0@1798721564
    usage: {at: '2026-12-31T12:52:45Z', runningSeconds: 0, stoppedSeconds: 0, waitingSeconds: 1}
    waitingSince: '2026-12-31T12:52:44Z'
    waits: 0
    warnings: []
- apiVersion: flexkeeper.dev/v1alpha1
  kind: CapacityClaim
  metadata:
    creationTimestamp: '2026-12-31T12:52:46Z'
    generation: 1
    name: job-waiting-65784-cae6fc4a06
    namespace: t529af6
    ownerReferences:
    - {apiVersion: kueue.x-k8s.io/v1beta2, controller: true, kind: Workload, name: job-waiting-65784, uid: f5c672db-0ab9-402f-a576-b9f6dedc5c18}
    resourceVersion: '2004'
    uid: 992de735-90e5-490c-9296-6f6436d4725f
  spec:
    admissionCheck: t529af6
    arrival: 1999
    job: {apiVersion: batch/v1, kind: Job, name: waiting, uid: 5a5d0a33-63ff-4663-9133-1f323684e222}
    workload: {apiVersion: kueue.x-k8s.io/v1beta2, kind: Workload, name: job-waiting-65784, uid: f5c672db-0ab9-402f-a576-b9f6dedc5c18}
  status:
    asked: a 4x4 TPU slice
    capacity:
      generation: 1
      placement: eb66f089fdb6adf5
      requests:
      - accelerator: tpu-vm
        count: 1
        podRequests: {}
        podSets: [main]
        slots: 0
        slotsHeld: 0
        topology: 4x4
      terms:
        detailSelectors: []
        ignoredResources: []
        parameters: {topology: 4x4}
        source: InstanceGroup
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:46Z', message: Waiting in line for a 4x4 TPU instance group to be free. This needs no action., reason: WaitingForHardware,
      status: 'False', type: Ready}
    failures: 0
    fallBacks: 0
    grants: 0
    message: Waiting in line for a 4x4 TPU instance group to be free. This needs no action.
    phase: Waiting
    quarantines: []
    reason: WaitingForHardware
    renewals: 0
    repairs: 0
    reservation: 0@1798721565
    usage: {at: '2026-12-31T12:52:46Z', runningSeconds: 0, stoppedSeconds: 0, waitingSeconds: 0}
    waitingSince: '2026-12-31T12:52:46Z'
    waits: 0
    warnings: []
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:52:44Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f}
    name: job-train-41c47
    namespace: t529af6
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f}
    resourceVersion: '1996'
    uid: f3d0a183-bfc0-428b-a684-01aab149495d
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
              requests: {cpu: 100m}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          restartPolicy: Never
          schedulerName: default-scheduler
          securityContext: {}
          terminationGracePeriodSeconds: 30
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: flex
  status:
    admission:
      clusterQueue: t529af6
      podSetAssignments:
      - count: 1
        flavors: {cpu: t529af6}
        name: main
        resourceUsage: {cpu: 100m}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:52:45Z'
      message: GKE has provided a 4x4 TPU slice (request job-train-41c47-668913c694-1).
      name: t529af6
      podSetUpdates:
      - annotations: {flexkeeper.dev/instance-group: projects/sandbox/zones/us-east5-b/instanceGroupManagers/t529af6-slice, flexkeeper.dev/instance-group-name: t529af6-slice,
          flexkeeper.dev/instance-group-zone: us-east5-b}
        labels: {flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: f3d0a183-bfc0-428b-a684-01aab149495d}
        name: main
      state: Ready
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:44Z', message: Quota reserved in ClusterQueue t529af6, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:52:45Z', message: The workload is admitted, observedGeneration: 1, reason: Admitted, status: 'True', type: Admitted}
    - {lastTransitionTime: '2026-12-31T12:52:45Z', message: All pods reached readiness and the workload is running, observedGeneration: 1, reason: Started, status: 'True',
      type: PodsReady}
- apiVersion: kueue.x-k8s.io/v1beta2
  kind: Workload
  metadata:
    creationTimestamp: '2026-12-31T12:52:45Z'
    finalizers: [kueue.x-k8s.io/resource-in-use]
    generation: 1
    labels: {kueue.x-k8s.io/job-uid: 5a5d0a33-63ff-4663-9133-1f323684e222}
    name: job-waiting-65784
    namespace: t529af6
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: waiting, uid: 5a5d0a33-63ff-4663-9133-1f323684e222}
    resourceVersion: '2007'
    uid: f5c672db-0ab9-402f-a576-b9f6dedc5c18
  spec:
    active: true
    podSets:
    - count: 1
      name: main
      template:
        metadata:
          labels: {batch.kubernetes.io/job-name: waiting}
        spec:
          containers:
          - image: busybox
            imagePullPolicy: Always
            name: main
            resources:
              requests: {cpu: 100m}
            terminationMessagePath: /dev/termination-log
            terminationMessagePolicy: File
          dnsPolicy: ClusterFirst
          restartPolicy: Never
          schedulerName: default-scheduler
          securityContext: {}
          terminationGracePeriodSeconds: 30
      topologyRequest: {podIndexLabel: batch.kubernetes.io/job-completion-index}
    priority: 0
    queueName: flex
  status:
    admission:
      clusterQueue: t529af6
      podSetAssignments:
      - count: 1
        flavors: {cpu: t529af6}
        name: main
        resourceUsage: {cpu: 100m}
    admissionChecks:
    - lastTransitionTime: '2026-12-31T12:52:46Z'
      message: Waiting in line for a 4x4 TPU instance group to be free. This needs no action.
      name: t529af6
      podSetUpdates: []
      state: Pending
    conditions:
    - {lastTransitionTime: '2026-12-31T12:52:45Z', message: Quota reserved in ClusterQueue t529af6, observedGeneration: 1, reason: QuotaReserved, status: 'True',
      type: QuotaReserved}
    - {lastTransitionTime: '2026-12-31T12:52:46Z', message: Not all pods are ready or succeeded, observedGeneration: 1, reason: WaitForStart, status: 'False', type: PodsReady}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {flexkeeper.dev/tpu-topology: 4x4}
    creationTimestamp: '2026-12-31T12:52:44Z'
    generation: 2
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: train
    namespace: t529af6
    resourceVersion: '1992'
    uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f}
    suspend: false
    template:
      metadata:
        annotations: {flexkeeper.dev/instance-group: projects/sandbox/zones/us-east5-b/instanceGroupManagers/t529af6-slice, flexkeeper.dev/instance-group-name: t529af6-slice,
          flexkeeper.dev/instance-group-zone: us-east5-b, kueue.x-k8s.io/workload: job-train-41c47}
        labels: {batch.kubernetes.io/controller-uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f, batch.kubernetes.io/job-name: train, controller-uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f,
          flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: f3d0a183-bfc0-428b-a684-01aab149495d, job-name: train, kueue.x-k8s.io/cluster-queue-name: t529af6,
          kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
      spec:
        containers:
        - image: busybox
          imagePullPolicy: Always
          name: main
          resources:
            requests: {cpu: 100m}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
        tolerations:
        - {effect: NoSchedule, key: nvidia.com/gpu, operator: Exists}
        - {effect: NoSchedule, key: google.com/tpu, operator: Exists}
  status:
    active: 1
    conditions:
    - {lastProbeTime: '2026-12-31T12:52:45Z', lastTransitionTime: '2026-12-31T12:52:45Z', message: Job resumed, reason: JobResumed, status: 'False', type: Suspended}
    ready: 1
    startTime: '2026-12-31T12:52:45Z'
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: batch/v1
  kind: Job
  metadata:
    annotations: {flexkeeper.dev/tpu-topology: 4x4}
    creationTimestamp: '2026-12-31T12:52:45Z'
    generation: 1
    labels: {kueue.x-k8s.io/queue-name: flex}
    name: waiting
    namespace: t529af6
    resourceVersion: '1998'
    uid: 5a5d0a33-63ff-4663-9133-1f323684e222
  spec:
    backoffLimit: 0
    completionMode: NonIndexed
    completions: 1
    manualSelector: false
    parallelism: 1
    podReplacementPolicy: TerminatingOrFailed
    selector:
      matchLabels: {batch.kubernetes.io/controller-uid: 5a5d0a33-63ff-4663-9133-1f323684e222}
    suspend: true
    template:
      metadata:
        labels: {batch.kubernetes.io/controller-uid: 5a5d0a33-63ff-4663-9133-1f323684e222, batch.kubernetes.io/job-name: waiting, controller-uid: 5a5d0a33-63ff-4663-9133-1f323684e222,
          job-name: waiting}
      spec:
        containers:
        - image: busybox
          imagePullPolicy: Always
          name: main
          resources:
            requests: {cpu: 100m}
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
        dnsPolicy: ClusterFirst
        restartPolicy: Never
        schedulerName: default-scheduler
        securityContext: {}
        terminationGracePeriodSeconds: 30
  status:
    conditions:
    - {lastProbeTime: '2026-12-31T12:52:45Z', lastTransitionTime: '2026-12-31T12:52:45Z', message: Job suspended, reason: JobSuspended, status: 'True', type: Suspended}
    ready: 0
    terminating: 0
    uncountedTerminatedPods: {}
- apiVersion: v1
  kind: Pod
  metadata:
    annotations: {flexkeeper.dev/instance-group: projects/sandbox/zones/us-east5-b/instanceGroupManagers/t529af6-slice, flexkeeper.dev/instance-group-name: t529af6-slice,
      flexkeeper.dev/instance-group-zone: us-east5-b, kueue.x-k8s.io/workload: job-train-41c47}
    creationTimestamp: '2026-12-31T12:52:45Z'
    finalizers: [batch.kubernetes.io/job-tracking]
    generateName: train-
    generation: 1
    labels: {batch.kubernetes.io/controller-uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f, batch.kubernetes.io/job-name: train, controller-uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f,
      flexkeeper.dev/pod-set: main, flexkeeper.dev/workload-uid: f3d0a183-bfc0-428b-a684-01aab149495d, job-name: train, kueue.x-k8s.io/cluster-queue-name: t529af6,
      kueue.x-k8s.io/local-queue-name: flex, kueue.x-k8s.io/podset: main}
    name: train-nb5r7
    namespace: t529af6
    ownerReferences:
    - {apiVersion: batch/v1, blockOwnerDeletion: true, controller: true, kind: Job, name: train, uid: 00b94cef-f53e-4cd4-a0f5-5fa65588c17f}
    resourceVersion: '1990'
    uid: 86855fb3-dd91-4c1b-9828-bf76c904f081
  spec:
    containers:
    - image: busybox
      imagePullPolicy: Always
      name: main
      resources:
        requests: {cpu: 100m}
      terminationMessagePath: /dev/termination-log
      terminationMessagePolicy: File
      volumeMounts:
      - {mountPath: /var/run/secrets/kubernetes.io/serviceaccount, name: kube-api-access-99zbw, readOnly: true}
    dnsPolicy: ClusterFirst
    enableServiceLinks: true
    nodeName: gke-sandbox-default-pool-67b6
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
    volumes:
    - name: kube-api-access-99zbw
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
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:52:45Z', status: 'True', type: PodScheduled}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:52:45Z', status: 'True', type: PodReadyToStartContainers}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:52:45Z', status: 'True', type: Initialized}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:52:45Z', status: 'True', type: ContainersReady}
    - {lastProbeTime: null, lastTransitionTime: '2026-12-31T12:52:45Z', status: 'True', type: Ready}
    containerStatuses:
    - image: busybox
      imageID: ''
      lastState: {}
      name: main
      ready: true
      restartCount: 0
      started: true
      state:
        running: {startedAt: '2026-12-31T12:52:45Z'}
    phase: Running
    qosClass: Burstable
    startTime: '2026-12-31T12:52:45Z'
- apiVersion: coordination.k8s.io/v1
  kind: Lease
  metadata:
    annotations: {flexkeeper.dev/begun: 'true', flexkeeper.dev/claim: t529af6/job-train-41c47-07d5e1f61d, flexkeeper.dev/instance-group: projects/sandbox/zones/us-east5-b/instanceGroupManagers/t529af6-slice,
      flexkeeper.dev/request: job-train-41c47-668913c694-1, flexkeeper.dev/resized-at: '2026-12-31T12:52:45.134880+00:00'}
    creationTimestamp: '2026-12-31T12:52:44Z'
    labels: {flexkeeper.dev/claim-uid: d4ba1ef1-6370-4634-bbaa-51d323bb7610, flexkeeper.dev/workload-uid: f3d0a183-bfc0-428b-a684-01aab149495d}
    name: group-9b7f5ddd0e1a8cd55c11
    namespace: flexkeeper-system
    resourceVersion: '1976'
    uid: c584938d-f9b7-4834-913f-c194e95992fd
  spec: {holderIdentity: d4ba1ef1-6370-4634-bbaa-51d323bb7610}
