# Run: cutlist explain windows-custom-family.yaml
# Expected: 2 pods pending, with the cause: under amiFamily Custom, Karpenter labels every type os=linux (getOS in the provider's
#   instancetype/types.go). The fix is amiFamily Windows2022 with the same AMI id, which places both.
# Report: aws/karpenter-provider-aws#6333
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
  - {id: ami-0123456789abcdef0}
  subnetSelectorTerms:
  - tags: {karpenter.sh/discovery: example}
  securityGroupSelectorTerms:
  - tags: {karpenter.sh/discovery: example}
  amiFamily: Custom
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: windows}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - key: karpenter.sh/capacity-type
        operator: In
        values: [on-demand]
      - key: kubernetes.io/os
        operator: In
        values: [windows]
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
  limits: {cpu: '1000'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: site}
spec:
  replicas: 2
  selector:
    matchLabels: {app: site}
  template:
    metadata:
      labels: {app: site}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: '1', memory: 2Gi}
      nodeSelector: {kubernetes.io/os: windows}
