# Run: cutlist plan helm-test-hook.yaml
# Expected: 2 pods, $70.08: a pod with helm.sh/hook: test runs only during helm test.
# Source: Helm, "Chart Hooks". The annotation is a comma-separated list. The other hooks run once, at an install, upgrade, rollback or deletion.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  limits: {cpu: 1000}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: app
          image: app:1
          resources: {requests: {cpu: 500m, memory: 1Gi}}
---
apiVersion: v1
kind: Pod
metadata: {name: web-load-test, annotations: {helm.sh/hook: test}}
spec:
  restartPolicy: Never
  containers: [{name: a, image: "a:1", resources: {requests: {cpu: 8, memory: 8Gi}}}]
