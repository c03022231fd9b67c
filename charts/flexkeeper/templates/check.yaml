{{- $check := .Values.check }}
{{- if and $check.provisioningRequestConfig $check.policy }}
{{- fail "A check has one source of settings. Set check.policy or check.provisioningRequestConfig, not both." }}
{{- end }}
{{- if $check.create }}
---
apiVersion: kueue.x-k8s.io/v1beta2
kind: AdmissionCheck
metadata:
  name: {{ $check.name | quote }}
  labels:
    app.kubernetes.io/name: flexkeeper
spec:
  controllerName: flexkeeper.dev/capacity
  parameters:
    {{- if $check.provisioningRequestConfig }}
    apiGroup: kueue.x-k8s.io
    kind: ProvisioningRequestConfig
    name: {{ $check.provisioningRequestConfig | quote }}
    {{- else }}
    apiGroup: flexkeeper.dev
    kind: CapacityPolicy
    name: {{ $check.name | quote }}
    {{- end }}
{{- if not $check.provisioningRequestConfig }}
---
apiVersion: flexkeeper.dev/v1alpha1
kind: CapacityPolicy
metadata:
  name: {{ $check.name | quote }}
  labels:
    app.kubernetes.io/name: flexkeeper
    app.kubernetes.io/managed-by: {{ .Release.Service }}
  annotations:
    helm.sh/resource-policy: keep
    {{- /*
    Helm looks up every kind before it creates anything, so while our CRD is missing the policy comes after the
    rest, as a hook. It carries Helm's marks of ownership, so that the next upgrade adopts it.
    */}}
    meta.helm.sh/release-name: {{ .Release.Name | quote }}
    meta.helm.sh/release-namespace: {{ .Release.Namespace | quote }}
    {{- if not (.Capabilities.APIVersions.Has "flexkeeper.dev/v1alpha1/CapacityPolicy") }}
    helm.sh/hook: post-install,post-upgrade
    {{- end }}
spec: {{ $check.policy | default dict | toJson }}
{{- end }}
{{- end }}
