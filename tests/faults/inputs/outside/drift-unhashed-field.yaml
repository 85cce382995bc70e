# Run: cutlist compare drift-unhashed-field.yaml <(sed 's/Count: 1/Count: 2/' drift-unhashed-field.yaml)
# Expected: no drift. Karpenter leaves ipPrefixCount out of its hash, as it does an amiFamily that only repeats the
#   alias.
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
  role: node
  subnetSelectorTerms: [{tags: {cluster: demo}}]
  securityGroupSelectorTerms: [{tags: {cluster: demo}}]
  ipPrefixCount: 1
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
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
      - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["65"]}
---
apiVersion: v1
kind: Node
metadata:
  name: big
  labels: {karpenter.sh/nodepool: default, karpenter.sh/capacity-type: on-demand, node.kubernetes.io/instance-type: m6i.4xlarge,
    karpenter.k8s.aws/instance-family: m6i, karpenter.k8s.aws/instance-cpu: "16", topology.kubernetes.io/zone: us-east-1a}
status: {allocatable: {cpu: 16, memory: 61Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  nodeName: big
  containers: [{name: main, image: app, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
status: {phase: Running}
