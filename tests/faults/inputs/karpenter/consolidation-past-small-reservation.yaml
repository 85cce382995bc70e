# Run: cutlist plan consolidation-past-small-reservation.yaml --consolidate
# Expected (recorded from Karpenter v1.13): n1 is replaced by an on-demand m5.xlarge, $0.192 an hour. A consolidation trial may let go of a
#   reservation, which provisioning may not.
apiVersion: cutlist/v1
kind: Scenario
metadata: {name: case}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  reservations:
  - {id: cr-1, instanceType: m5.large, zone: us-east-1a, count: 1}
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
  capacityReservationSelectorTerms:
  - {id: cr-1}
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
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
      - key: karpenter.sh/capacity-type
        operator: In
        values: [reserved, on-demand]
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, node.kubernetes.io/instance-type: m5.2xlarge, karpenter.k8s.aws/instance-family: m5, topology.kubernetes.io/zone: us-east-1a,
    karpenter.sh/capacity-type: on-demand, karpenter.sh/nodepool: general, kubernetes.io/arch: amd64, kubernetes.io/os: linux}
spec: {providerID: 'aws:///us-east-1a/i-n1'}
status:
  capacity: {cpu: '8', memory: 30310Mi, pods: '58'}
  allocatable: {cpu: 7910m, memory: 29317Mi, pods: '58'}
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
spec:
  nodeName: n1
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 1500m, memory: 1Gi}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: web-1
  labels: {app: web}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: web, uid: uid-web, controller: true}
spec:
  nodeName: n1
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 1500m, memory: 1Gi}
status: {phase: Running}
