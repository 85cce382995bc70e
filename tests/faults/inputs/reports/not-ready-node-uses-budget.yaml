# Run: cutlist plan not-ready-node-uses-budget.yaml --consolidate
# Expected: all 4 nodes stay, $560.64 a month, and the reason names node-a. 10% of 4 nodes rounds up to a budget of 1, and a node that
#   is not Ready uses it up (BuildDisruptionBudgetMapping in Karpenter's disruption package). Consolidation must heed the state that
#   a dump gives for each node.
# Report: aws/karpenter-provider-aws#5750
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
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 30s
    budgets:
    - {nodes: 10%}
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {karpenter.sh/nodepool: general, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true', karpenter.sh/capacity-type: on-demand,
    node.kubernetes.io/instance-type: m5.xlarge, topology.kubernetes.io/zone: us-east-1a, kubernetes.io/arch: amd64, kubernetes.io/os: linux,
    kubernetes.io/hostname: node-a}
spec:
  taints:
  - {key: node.kubernetes.io/unreachable, effect: NoSchedule}
  - {key: node.kubernetes.io/unreachable, effect: NoExecute}
status:
  capacity: {cpu: '4', memory: 15600Mi, pods: '58'}
  allocatable: {cpu: 3920m, memory: 14Gi, pods: '58'}
  conditions:
  - {type: Ready, status: Unknown}
---
apiVersion: v1
kind: Node
metadata:
  name: node-b
  labels: {karpenter.sh/nodepool: general, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true', karpenter.sh/capacity-type: on-demand,
    node.kubernetes.io/instance-type: m5.xlarge, topology.kubernetes.io/zone: us-east-1a, kubernetes.io/arch: amd64, kubernetes.io/os: linux,
    kubernetes.io/hostname: node-b}
status:
  capacity: {cpu: '4', memory: 15600Mi, pods: '58'}
  allocatable: {cpu: 3920m, memory: 14Gi, pods: '58'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-c
  labels: {karpenter.sh/nodepool: general, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true', karpenter.sh/capacity-type: on-demand,
    node.kubernetes.io/instance-type: m5.xlarge, topology.kubernetes.io/zone: us-east-1a, kubernetes.io/arch: amd64, kubernetes.io/os: linux,
    kubernetes.io/hostname: node-c}
status:
  capacity: {cpu: '4', memory: 15600Mi, pods: '58'}
  allocatable: {cpu: 3920m, memory: 14Gi, pods: '58'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Node
metadata:
  name: node-d
  labels: {karpenter.sh/nodepool: general, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true', karpenter.sh/capacity-type: on-demand,
    node.kubernetes.io/instance-type: m5.xlarge, topology.kubernetes.io/zone: us-east-1a, kubernetes.io/arch: amd64, kubernetes.io/os: linux,
    kubernetes.io/hostname: node-d}
status:
  capacity: {cpu: '4', memory: 15600Mi, pods: '58'}
  allocatable: {cpu: 3920m, memory: 14Gi, pods: '58'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Pod
metadata:
  name: build-1
  labels: {app: build}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: build, controller: true}
spec:
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: '3', memory: 8Gi}
  nodeName: node-a
status: {phase: Running}
