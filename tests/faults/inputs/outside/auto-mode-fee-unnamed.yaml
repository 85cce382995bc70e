# Run: cutlist plan auto-mode-fee-unnamed.yaml
# Expected: the EKS Auto Mode fee is billed, or named under "Left out".
apiVersion: eks.amazonaws.com/v1
kind: NodeClass
metadata: {name: default}
spec: {role: node}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  limits: {cpu: 1000}
  template:
    spec:
      nodeClassRef: {group: eks.amazonaws.com, kind: NodeClass, name: default}
      requirements:
      - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
      - {key: eks.amazonaws.com/instance-family, operator: In, values: [m6i]}
      - {key: eks.amazonaws.com/instance-cpu, operator: Lt, values: ["65"]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers: [{name: main, image: web, resources: {requests: {cpu: 1, memory: 1Gi}}}]
---
apiVersion: cutlist/v1
kind: Scenario
metadata: {name: bill}
spec: {region: us-east-1, billing: {nodeFees: [{name: monitoring, perMonth: 15}]}}
