# A month of PyTorch on eight H100 nodes: it renews, saves on notice, turns a hang into an exit, and outlives
# lost and sick nodes. Set the image and the sizes. See docs/jobs/checkpoints.md.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: month-checkpoints
spec:
  accessModes: [ReadWriteMany] # Fresh nodes may be in another zone.
  storageClassName: standard-rwx # Filestore, on GKE.
  resources:
    requests: {storage: 1Ti}
---
apiVersion: jobset.x-k8s.io/v1alpha2
kind: JobSet
metadata:
  name: month
  labels:
    kueue.x-k8s.io/queue-name: flex
  annotations:
    flexkeeper.dev/renew: "true" # Also has lost and sick nodes replaced.
    flexkeeper.dev/spare-nodes: auto # None below 16 nodes. For a spare at this size, write "1".
spec:
  suspend: true
  failurePolicy:
    # Crashes and hangs over the job's whole life. A month on 64 nodes has some ten faults, and one that gives no
    # signal takes a few crashes to find. A job with a bug of its own still ends. Handovers do not count.
    maxRestarts: 100
    rules:
      - name: lostNode
        action: RestartJobSetAndIgnoreMaxRestarts
        onJobFailureReasons: [PodFailurePolicy]
  replicatedJobs:
    - name: workers
      template:
        spec:
          parallelism: 8 # With completions and NODES.
          completions: 8
          backoffLimit: 0 # One failed pod restarts them all, and counts once.
          podFailurePolicy:
            rules: # None on exit codes: a sick node, a lost peer and a bug all exit with 1.
              - action: FailJob # With the reason PodFailurePolicy, which the rule above looks for.
                onPodConditions: [{type: DisruptionTarget}]
          template:
            spec:
              restartPolicy: Never
              terminationGracePeriodSeconds: 120 # For the save on SIGTERM.
              nodeSelector:
                cloud.google.com/gke-accelerator: nvidia-h100-80gb
              containers:
                - name: train
                  image: example.com/trainer:1 # Yours. It has PyTorch, and train_ddp.py and save_on_notice.py.
                  env:
                    - {name: NODES, value: "8"}
                    - {name: GPUS, value: "8"}
                    # Before PyTorch 2.12 this is ignored, and torchrun gives the save on SIGTERM 30 seconds.
                    - {name: TORCH_ELASTIC_SHUTDOWN_TIMEOUT, value: "110"}
                  command:
                    - sh
                    - -c
                    - |
                      # This has the node replaced, so check only the pod's own. dcgmi diag can go here too.
                      found=$(nvidia-smi --list-gpus | grep -c '^GPU ')
                      if [ "$found" -lt "$GPUS" ] && command -v nvidia-smi > /dev/null; then
                        echo "flexkeeper.dev/bad-node: $found of $GPUS GPUs answer" > /dev/termination-log
                        exit 1
                      fi
                      exec torchrun --nnodes="$NODES" --nproc-per-node="$GPUS" --node-rank="$JOB_COMPLETION_INDEX" \
                        --master-addr=month-workers-0-0.month \
                        train_ddp.py /checkpoints/month.pt --save-seconds=3600 --hang-seconds=900
                  resources:
                    limits: {nvidia.com/gpu: 8}
                  volumeMounts:
                    - {name: checkpoints, mountPath: /checkpoints}
                    - {name: notice, mountPath: /etc/flexkeeper} # No subPath: such a mount is never updated.
                    - {name: shared-memory, mountPath: /dev/shm}
              volumes:
                - name: checkpoints
                  persistentVolumeClaim: {claimName: month-checkpoints}
                - name: notice
                  downwardAPI:
                    items:
                      - path: handover-at
                        fieldRef: {fieldPath: "metadata.annotations['flexkeeper.dev/handover-at']"}
                - name: shared-memory # NCCL needs more than a container's 64 MiB.
                  emptyDir: {medium: Memory}
