# Run: cutlist explain spot-candidates-said-to-lose.yaml --node planned-00001
# Expected: the 8 types that EC2 may pick, each shown as a candidate with its price and interruption band. EC2's
#   price-capacity-optimized strategy may well launch r4.xlarge, though r5.xlarge is cheaper.
# Report: kubernetes-sigs/karpenter#2137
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
metadata: {name: general}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - key: karpenter.sh/capacity-type
        operator: In
        values: [spot]
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [r4, r5, r5a, r6i]
      - key: karpenter.k8s.aws/instance-size
        operator: In
        values: [xlarge, 2xlarge]
  limits: {cpu: '1000'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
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
          requests: {cpu: '3', memory: 20Gi}
