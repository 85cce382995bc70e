# Run: cutlist plan new-daemon-no-room.yaml
# Expected: no new node, and a notice that the pod of DaemonSet agent stays pending on node-a: it needs 0.5 vCPU and 0.13 is free.
#   Karpenter launches nothing for a DaemonSet; its FAQ advises a higher priority.
# Report: aws/karpenter-provider-aws#4242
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
        values: [on-demand]
      - key: kubernetes.io/arch
        operator: In
        values: [amd64]
      - key: karpenter.k8s.aws/instance-category
        operator: In
        values: [c, m, r]
      - key: karpenter.k8s.aws/instance-generation
        operator: Gt
        values: ['4']
      - key: karpenter.k8s.aws/instance-cpu
        operator: Lt
        values: ['33']
  limits: {cpu: '1000'}
  disruption: {consolidationPolicy: WhenEmptyOrUnderutilized, consolidateAfter: 0s}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {karpenter.sh/nodepool: general, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true', karpenter.sh/capacity-type: on-demand,
    node.kubernetes.io/instance-type: c6a.large, topology.kubernetes.io/zone: us-east-1a, kubernetes.io/arch: amd64, kubernetes.io/os: linux,
    kubernetes.io/hostname: node-a}
status:
  capacity: {cpu: '2', memory: 7800Mi, pods: '29'}
  allocatable: {cpu: 1930m, memory: 7Gi, pods: '29'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels: {app: web}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web, controller: true}
spec:
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 1800m, memory: 1Gi}
  nodeName: node-a
status: {phase: Running}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector:
    matchLabels: {app: agent}
  template:
    metadata:
      labels: {app: agent}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: 500m, memory: 256Mi}
