# Run: cutlist plan windows-one-interface.yaml
# Expected: 3 m5.large with at most 9 pods each, $210.24 a month. On EKS, the webhook of the VPC resource controller adds network
#   requests to pods that their manifests lack: here 1 vpc.amazonaws.com/PrivateIPv4Address for each pod that selects Windows, of which
#   an m5.large has 9 (privateIPv4Address in the provider's instancetype/types.go). With that request written out by hand, Cutlist gives
#   these 3 nodes.
# Report: aws/karpenter-provider-aws#4194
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
  - {alias: windows2022@latest}
  subnetSelectorTerms:
  - tags: {karpenter.sh/discovery: example}
  securityGroupSelectorTerms:
  - tags: {karpenter.sh/discovery: example}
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
      - key: node.kubernetes.io/instance-type
        operator: In
        values: [m5.large]
  limits: {cpu: '1000'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: site}
spec:
  replicas: 20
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
          requests: {cpu: 50m, memory: 128Mi}
      nodeSelector: {kubernetes.io/os: windows}
