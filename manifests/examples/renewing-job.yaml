# Three L4 GPUs for as long as it takes. In the sandbox it runs until it is deleted. See the README.
apiVersion: batch/v1
kind: Job
metadata:
  name: marathon
  labels:
    kueue.x-k8s.io/queue-name: flex
  annotations:
    flexkeeper.dev/renew: "true" # Also has lost nodes replaced.
spec:
  suspend: true
  completionMode: Indexed
  parallelism: 3
  completions: 3
  backoffLimit: 60 # Twenty crashes of all three pods. It takes a few to find a sick node.
  # With this, a pod on a NotReady node holds its index until the Node goes or returns.
  podFailurePolicy:
    rules:
      - action: Ignore # The lost node's own pod does not count.
        onPodConditions: [{type: DisruptionTarget}]
  template:
    spec:
      restartPolicy: Never
      nodeSelector:
        cloud.google.com/gke-accelerator: nvidia-l4
      containers:
        - name: train
          image: busybox:1.37
          command: [sleep, "3600"]
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {nvidia.com/gpu: 1}
