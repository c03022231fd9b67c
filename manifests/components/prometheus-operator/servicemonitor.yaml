apiVersion: v1
kind: Service
metadata:
  name: flexkeeper-metrics
  namespace: flexkeeper-system
  labels: {app.kubernetes.io/name: flexkeeper}
spec:
  clusterIP: None
  selector: {app.kubernetes.io/name: flexkeeper}
  ports:
    - {name: metrics, port: 8080, targetPort: metrics}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata: {name: flexkeeper, namespace: flexkeeper-system}
spec:
  jobLabel: app.kubernetes.io/name
  selector:
    matchLabels: {app.kubernetes.io/name: flexkeeper}
  endpoints:
    - port: metrics
      interval: 30s
      authorization:
        credentials: {name: flexkeeper-metrics-reader, key: token}
---
apiVersion: v1
kind: Secret
metadata:
  name: flexkeeper-metrics-reader
  namespace: flexkeeper-system
  annotations: {kubernetes.io/service-account.name: flexkeeper-metrics-reader}
type: kubernetes.io/service-account-token
