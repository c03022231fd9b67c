{{- define "flexkeeper.image" -}}
{{- required "Set image.repository to an image built from flexkeeper's Dockerfile." .Values.image.repository -}}
:{{ .Values.image.tag | default .Chart.AppVersion }}
{{- with .Values.image.digest }}@{{ . }}{{ end }}
{{- end }}
