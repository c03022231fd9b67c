# A job that outlives its nodes: it saves its work when told of a handover, and resumes on fresh ones.
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: checkpoints
spec:
  accessModes: [ReadWriteMany] # Fresh nodes may be in another zone.
  storageClassName: standard-rwx # Filestore, on GKE.
  resources:
    requests: {storage: 1Ti}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: long-train
  labels:
    kueue.x-k8s.io/queue-name: flex
  annotations:
    flexkeeper.dev/renew: "true"
spec:
  suspend: true
  backoffLimit: 20 # It takes a few crashes to find a sick node.
  # With this, a pod on a NotReady node is not replaced until its Node goes or returns.
  podFailurePolicy:
    rules:
      - action: Ignore # A pod that goes with its node is no failure of the job's.
        onPodConditions: [{type: DisruptionTarget}]
  template:
    spec:
      restartPolicy: Never
      terminationGracePeriodSeconds: 30
      nodeSelector:
        cloud.google.com/gke-accelerator: nvidia-l4
      containers:
        - name: train
          image: busybox:1.37
          env:
            - {name: STEPS, value: "1000000"}
            - {name: CHECKPOINT, value: /checkpoints/step}
            - {name: NOTICE, value: /etc/flexkeeper/handover-at}
          command:
            - sh
            - -c
            - |
              save() { echo "$step" > "$CHECKPOINT.new" && mv "$CHECKPOINT.new" "$CHECKPOINT"; }
              step=$(cat "$CHECKPOINT" 2>/dev/null || echo 0)
              trap 'save; exit 143' TERM # After a drain, exiting with 0 would count as having finished.
              echo "starting at step $step"
              while [ "$step" -lt "$STEPS" ]; do
                sleep 1 # The work.
                step=$((step + 1))
                notice=$(cat "$NOTICE")
                if [ -n "$notice" ] && [ "$notice" != "$seen" ]; then
                  save
                  echo "saved step $step for the handover at $notice"
                fi
                seen=$notice
              done
          resources:
            requests: {cpu: 500m, memory: 512Mi}
            limits: {nvidia.com/gpu: 1}
          volumeMounts:
            - {name: checkpoints, mountPath: /checkpoints}
            - {name: notice, mountPath: /etc/flexkeeper} # No subPath: such a mount is never updated.
      volumes:
        - name: checkpoints
          persistentVolumeClaim: {claimName: checkpoints}
        - name: notice
          downwardAPI:
            items:
              - path: handover-at
                fieldRef: {fieldPath: "metadata.annotations['flexkeeper.dev/handover-at']"}
