# flexkeeper binds a Multislice job to its nodes by a label, which any pod could select. It also labels those
# nodes with the job's namespace, so it is enough that a pod naming our labels selects its own namespace too.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: {name: flexkeeper-node-isolation}
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      # Updates too: a pod with a scheduling gate may still gain selectors.
      - {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE, UPDATE]}
  variables:
    - name: selector
      expression: object.spec.?nodeSelector.orValue({})
    - name: required
      expression: >-
        object.spec.?affinity.?nodeAffinity.?requiredDuringSchedulingIgnoredDuringExecution
        .?nodeSelectorTerms.orValue([])
    - name: preferred
      expression: >-
        object.spec.?affinity.?nodeAffinity.?preferredDuringSchedulingIgnoredDuringExecution.orValue([])
        .map(term, term.preference)
    - name: seeksOurNodes
      expression: >-
        variables.selector.exists(key, key.startsWith('flexkeeper.dev/')) ||
        (variables.required + variables.preferred).exists(term, term.?matchExpressions.orValue([]).exists(e,
        e.key.startsWith('flexkeeper.dev/') && !(e.operator in ['NotIn', 'DoesNotExist'])))
  validations:
    - expression: >-
        !variables.seeksOurNodes ||
        variables.selector[?'flexkeeper.dev/namespace'].orValue('') == request.namespace
      reason: Forbidden
      message: >-
        nodes labelled by flexkeeper belong to one namespace's job. Remove the flexkeeper.dev/ selector,
        or also select flexkeeper.dev/namespace with the pod's own namespace
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: {name: flexkeeper-node-isolation}
spec:
  policyName: flexkeeper-node-isolation
  validationActions: [Deny]
