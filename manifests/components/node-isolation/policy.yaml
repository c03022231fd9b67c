# Keeps a namespace's pods off the nodes of another's job. Only new pods are judged, so a pod that runs is never
# affected. admission/preflight/isolation.py makes the same test for `doctor`, and a test keeps the two equal.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: flexkeeper-node-isolation}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}
    namespaceSelector:
      matchExpressions:
        - {key: flexkeeper.dev/node-isolation, operator: NotIn, values: [exempt]}
  matchConditions:
    - name: not-a-system-namespace
      expression: >-
        !request.namespace.startsWith('gke-managed-') && !(request.namespace in
        ['kube-system', 'gmp-system', 'gke-gmp-system', 'kueue-system', 'jobset-system', 'flexkeeper-system'])
    # A pod of these classes may preempt any job anyway, so a cluster that has tenants limits who uses them.
    - name: not-a-critical-pod
      expression: >-
        !(object.spec.?priorityClassName.orValue('') in ['system-node-critical', 'system-cluster-critical'])
    - name: not-a-static-pod
      expression: >-
        !('system:nodes' in request.userInfo.?groups.orValue([]))
    # Anyone can name a DaemonSet as a pod's owner, but only its controller also writes its status.
    - name: not-made-by-a-daemonset
      expression: >-
        !(object.metadata.?ownerReferences.orValue([]).exists(owner, owner.kind == 'DaemonSet') &&
        authorizer.group('apps').resource('daemonsets').subresource('status').namespace(request.namespace)
        .check('update').allowed())
  variables:
    - name: selector
      expression: object.spec.?nodeSelector.orValue({})
    - name: annotations
      expression: object.metadata.?annotations.orValue({})
    - name: required
      expression: >-
        object.spec.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution
        .?nodeSelectorTerms.orValue([])
    - name: preferred
      expression: >-
        object.spec.?affinity.?nodeAffinity.?preferredDuringSchedulingIgnoredDuringExecution.orValue([])
        .map(term, term.preference)
    # flexkeeper labels the nodes that pods select with their job's namespace too.
    - name: selectsOwnNamespace
      expression: variables.selector[?'flexkeeper.dev/namespace'].orValue('') == request.namespace
    - name: seeksOurLabels
      expression: >-
        variables.selector.exists(key, key.startsWith('flexkeeper.dev/')) ||
        (variables.required + variables.preferred).exists(term, term.?matchExpressions.orValue([]).exists(e,
        e.key.startsWith('flexkeeper.dev/') && !(e.operator in ['NotIn', 'DoesNotExist'])))
    # A pod that names its node is not scheduled, so no NoSchedule taint stops it.
    - name: passesQueuedTaint
      expression: >-
        object.spec.?nodeName.orValue('') != '' ||
        object.spec.?tolerations.orValue([]).exists(t,
        t.?key.orValue('') in ['', 'cloud.google.com/gke-queued'] && t.?effect.orValue('') in ['', 'NoSchedule'] &&
        (t.?operator.orValue('') == 'Exists' || t.?value.orValue('') == 'true'))
    # GKE's webhook confines such a pod to the nodes of that request, which is in the pod's own namespace.
    - name: consumesRequest
      expression: >-
        ['autoscaling.x-k8s.io/', 'cluster-autoscaler.kubernetes.io/'].exists(prefix,
        variables.annotations[?(prefix + 'consume-provisioning-request')].orValue('') != '' &&
        variables.annotations[?(prefix + 'provisioning-class-name')].orValue('') == 'queued-provisioning.gke.io')
    # Kueue tells a gated pod of its request only after the pod is made.
    - name: gatedByKueue
      expression: >-
        object.spec.?schedulingGates.orValue([]).exists(gate,
        gate.name in ['kueue.x-k8s.io/admission', 'kueue.x-k8s.io/elastic-job'])
    - name: avoidsQueuedNodes
      expression: >-
        ['cloud.google.com/gke-spot', 'cloud.google.com/gke-preemptible'].exists(key,
        variables.selector[?key].orValue('') == 'true') ||
        ['cloud.google.com/reservation-name', 'cloud.google.com/gke-tpu-slice'].exists(key,
        key in variables.selector) ||
        (size(variables.required) > 0 && variables.required.all(term, term.?matchExpressions.orValue([]).exists(e,
        e.key == 'cloud.google.com/gke-queued' &&
        (e.operator == 'DoesNotExist' || (e.operator == 'NotIn' && 'true' in e.values)))))
  validations:
    - expression: >-
        !variables.seeksOurLabels || variables.selectsOwnNamespace
      reason: Forbidden
      message: >-
        nodes labelled by flexkeeper belong to one namespace's job. Remove the flexkeeper.dev/ selector,
        or also select flexkeeper.dev/namespace with the pod's own namespace
    - expression: >-
        !variables.passesQueuedTaint || variables.selectsOwnNamespace || variables.consumesRequest ||
        variables.gatedByKueue || variables.avoidsQueuedNodes
      reason: Forbidden
      message: >-
        queued nodes belong to one namespace's job, and this pod could run on any of them. Remove its nodeName and
        any toleration that matches cloud.google.com/gke-queued, such as one with no key, or give it a required node
        affinity that cloud.google.com/gke-queued DoesNotExist. An admin can exempt the namespace with the label
        flexkeeper.dev/node-isolation=exempt
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: flexkeeper-node-isolation}
spec:
  policyName: flexkeeper-node-isolation
  validationActions: [Deny]
