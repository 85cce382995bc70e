# Run: cutlist plan preemption-decides-new-node.yaml
# Expected: api preempts filler and runs on node-a; Karpenter passes over a pod with a nominated node (IsProvisionable in
#   utils/pod/scheduling.go) and launches a c6a.xlarge for the evicted pod, $251.85 a month in all. At the least, a finding that api
#   could preempt, so that the plan will differ.
# Report: aws/karpenter-provider-aws#1050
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
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: high}
value: 1000
---
apiVersion: v1
kind: Node
metadata:
  name: node-a
  labels: {karpenter.sh/nodepool: general, karpenter.sh/registered: 'true', karpenter.sh/initialized: 'true', karpenter.sh/capacity-type: on-demand,
    node.kubernetes.io/instance-type: m5.xlarge, topology.kubernetes.io/zone: us-east-1a, kubernetes.io/arch: amd64, kubernetes.io/os: linux,
    kubernetes.io/hostname: node-a}
status:
  capacity: {cpu: '4', memory: 15600Mi, pods: '58'}
  allocatable: {cpu: 3920m, memory: 14Gi, pods: '58'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: filler}
spec:
  replicas: 1
  selector:
    matchLabels: {app: filler}
  template:
    metadata:
      labels: {app: filler}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: '3', memory: 2Gi}
---
apiVersion: v1
kind: Pod
metadata:
  name: filler-1
  labels: {app: filler}
  ownerReferences:
  - {apiVersion: apps/v1, kind: Deployment, name: filler, controller: true}
spec:
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: '3', memory: 2Gi}
  nodeName: node-a
status: {phase: Running}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 1
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: 3500m, memory: 12Gi}
      priorityClassName: high
