# Run: cutlist plan notin-value-becomes-domain.yaml
# Expected (recorded from Karpenter v1.13): 2 m5.large, $0.192 an hour, and 4 pods pending. The r3 that the pool `other` excludes is taken for a
#   domain with no pods, so r1 and r2 get one pod each.
apiVersion: cutlist/v1
kind: Scenario
metadata: {name: case}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec:
  role: example
  amiSelectorTerms:
  - {alias: al2023@latest}
  subnetSelectorTerms:
  - tags: {karpenter.sh/discovery: example}
  securityGroupSelectorTerms:
  - tags: {karpenter.sh/discovery: example}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: racks}
spec:
  weight: 10
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - key: karpenter.sh/capacity-type
        operator: In
        values: [on-demand]
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
      - key: example.com/rack
        operator: In
        values: [r1, r2]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: other}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - key: karpenter.sh/capacity-type
        operator: In
        values: [on-demand]
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
      - key: example.com/rack
        operator: NotIn
        values: [r3]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 6
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: '1', memory: 1Gi}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: example.com/rack
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: web}
