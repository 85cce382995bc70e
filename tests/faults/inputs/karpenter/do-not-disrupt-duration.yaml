# Run: cutlist plan do-not-disrupt-duration.yaml --consolidate
# Expected (recorded from Karpenter v1.13): both nodes stay, $0.384 an hour. `do-not-disrupt: 4h` protects db until it is that old, and for good while
#   it has no startTime, as here.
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
  disruption:
    consolidateAfter: 1m
    budgets:
    - {nodes: 100%}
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
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, node.kubernetes.io/instance-type: m5.xlarge, karpenter.k8s.aws/instance-family: m5, topology.kubernetes.io/zone: us-east-1a,
    karpenter.sh/capacity-type: on-demand, karpenter.sh/nodepool: general, kubernetes.io/arch: amd64, kubernetes.io/os: linux}
spec: {providerID: 'aws:///us-east-1a/i-n1'}
status:
  capacity: {cpu: '4', memory: 15155Mi, pods: '58'}
  allocatable: {cpu: 3920m, memory: 14162Mi, pods: '58'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-0
  labels: {app: web}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: uid-web, controller: true}
  annotations: {karpenter.sh/do-not-disrupt: 'true'}
spec:
  nodeName: n1
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: '2', memory: 1Gi}
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: {kubernetes.io/hostname: n2, node.kubernetes.io/instance-type: m5.xlarge, karpenter.k8s.aws/instance-family: m5, topology.kubernetes.io/zone: us-east-1b,
    karpenter.sh/capacity-type: on-demand, karpenter.sh/nodepool: general, kubernetes.io/arch: amd64, kubernetes.io/os: linux}
spec: {providerID: 'aws:///us-east-1b/i-n2'}
status:
  capacity: {cpu: '4', memory: 15155Mi, pods: '58'}
  allocatable: {cpu: 3920m, memory: 14162Mi, pods: '58'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Pod
metadata:
  name: db-0
  labels: {app: db}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: db, uid: uid-db, controller: true}
  annotations: {karpenter.sh/do-not-disrupt: 4h}
spec:
  nodeName: n2
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 500m, memory: 1Gi}
status: {phase: Running}
