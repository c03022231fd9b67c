apiVersion: apps/v1
kind: Deployment
metadata: {name: flexkeeper, namespace: flexkeeper-system}
spec:
  replicas: 2
  selector:
    matchLabels: {app.kubernetes.io/name: flexkeeper}
  template:
    metadata:
      labels: {app.kubernetes.io/name: flexkeeper}
    spec:
      serviceAccountName: flexkeeper
      priorityClassName: flexkeeper
      terminationGracePeriodSeconds: 15
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: flexkeeper}
      containers:
        - name: controller
          image: flexkeeper
          imagePullPolicy: IfNotPresent
          args: [run, "--metrics-address=:8080"]
          env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef: {fieldPath: metadata.namespace}
          ports:
            - {name: metrics, containerPort: 8080}
          startupProbe:
            httpGet: {path: /healthz, port: metrics}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /healthz, port: metrics}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: metrics}
            timeoutSeconds: 5
          resources:  # For 10,000 waiting jobs: see docs/measurements.md.
            requests: {cpu: 250m, memory: 256Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: flexkeeper, namespace: flexkeeper-system}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {app.kubernetes.io/name: flexkeeper}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: flexkeeper}
description: Keeps batch pods from preempting flexkeeper, without which no job is admitted or renewed.
value: 1000000000 # The highest outside the system classes.
preemptionPolicy: Never
