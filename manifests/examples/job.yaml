# Two L4 GPUs for an hour.
apiVersion: batch/v1
kind: Job
metadata:
  name: train
  labels:
    kueue.x-k8s.io/queue-name: flex
  annotations:
    provreq.kueue.x-k8s.io/maxRunDurationSeconds: "3600"
spec:
  suspend: true
  parallelism: 2
  completions: 2
  backoffLimit: 20 # Ten crashes of both pods. It takes a few to find a sick node.
  podFailurePolicy:
    rules:
      - action: Ignore # The lost node's own pod does not count.
        onPodConditions: [{type: DisruptionTarget}]
  template:
    metadata:
      annotations:
        sandbox.flexkeeper.dev/run-seconds: "5" # How long the sandbox pretends that it runs.
    spec:
      restartPolicy: Never
      nodeSelector:
        cloud.google.com/gke-accelerator: nvidia-l4
      containers:
        - name: train
          image: busybox:1.37
          command: [sleep, "60"]
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {nvidia.com/gpu: 1}
