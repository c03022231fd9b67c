# A head on ordinary nodes, and a leader and two workers that share one request for H100 nodes.
# The nodes are asked for as long as the job may run, plus a margin for start-up.
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: pretrain
  labels:
    kueue.x-k8s.io/queue-name: flex
    kueue.x-k8s.io/max-exec-time-seconds: "7200"
spec:
  suspend: true
  failurePolicy:
    maxRestarts: 10 # For crashes: its own, a sick node's, and those of a pod that loses a peer.
    rules:
      - name: lostNode
        action: RestartJobSetAndIgnoreMaxRestarts
        onJobFailureReasons: [PodFailurePolicy]
  replicatedJobs:
    - name: head
      template:
        spec:
          backoffLimit: 0
          podFailurePolicy: &on-a-lost-node
            rules:
              - action: FailJob # With the reason PodFailurePolicy, which the rule above looks for.
                onPodConditions: [{type: DisruptionTarget}]
          template:
            metadata: &in-the-sandbox
              annotations:
                sandbox.flexkeeper.dev/run-seconds: "5"
            spec:
              restartPolicy: Never
              containers:
                - name: head
                  image: busybox:1.37
                  command: [sleep, "60"]
                  resources:
                    requests: {cpu: 100m}
    - name: leader
      template:
        spec:
          backoffLimit: 0
          podFailurePolicy: *on-a-lost-node
          template: &on-eight-gpus
            metadata: *in-the-sandbox
            spec:
              restartPolicy: Never
              nodeSelector:
                cloud.google.com/gke-accelerator: nvidia-h100-80gb
              containers:
                - name: train
                  image: busybox:1.37
                  command: [sleep, "60"]
                  resources:
                    limits: {nvidia.com/gpu: 8}
    - name: workers
      template:
        spec:
          parallelism: 2
          completions: 2
          backoffLimit: 0
          podFailurePolicy: *on-a-lost-node
          template: *on-eight-gpus
