# Run: cutlist plan image-architecture.yaml
# Expected: m6i.large. The only image in status.amis is amd64, and Karpenter cannot launch a type that has no image.
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default, uid: "1"}
spec:
  amiSelectorTerms: [{id: ami-0123456789abcdef0}]
  amiFamily: AL2023
  role: node
  subnetSelectorTerms: [{tags: {cluster: demo}}]
  securityGroupSelectorTerms: [{tags: {cluster: demo}}]
status:
  amis:
  - {id: ami-0123456789abcdef0, requirements: [{key: kubernetes.io/arch, operator: In, values: [amd64]}]}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  limits: {cpu: 1000}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i, m6g]}
      - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["65"]}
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
