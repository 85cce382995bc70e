# Run: cutlist plan spread-fallback-forgets-running-pods.yaml
# Expected (recorded from Karpenter v1.13): a new m5.large in each of 1a, 1b and 1c. Once the spot term is dropped, the two pods on the spot node in
#   1a no longer count in the spread.
apiVersion: cutlist/v1
kind: Scenario
metadata: {name: case}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  unavailable:
  - {capacityType: spot}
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
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
      - key: karpenter.sh/capacity-type
        operator: In
        values: [spot, on-demand]
---
apiVersion: v1
kind: Node
metadata:
  name: n1
  labels: {kubernetes.io/hostname: n1, node.kubernetes.io/instance-type: m5.large, karpenter.k8s.aws/instance-family: m5, topology.kubernetes.io/zone: us-east-1a,
    karpenter.sh/capacity-type: spot, karpenter.sh/nodepool: general, kubernetes.io/arch: amd64, kubernetes.io/os: linux}
spec: {providerID: 'aws:///us-east-1a/i-n1'}
status:
  capacity: {cpu: '2', memory: 7577Mi, pods: '29'}
  allocatable: {cpu: 1930m, memory: 6903Mi, pods: '29'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: v1
kind: Pod
metadata:
  name: old-0
  labels: {app: web}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: old, uid: uid-old, controller: true}
spec:
  nodeName: n1
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 500m, memory: 1Gi}
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata:
  name: old-1
  labels: {app: web}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: old, uid: uid-old, controller: true}
spec:
  nodeName: n1
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 500m, memory: 1Gi}
status: {phase: Running}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 3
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
          requests: {cpu: '1', memory: 1Gi}
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: web}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: karpenter.sh/capacity-type
                operator: In
                values: [spot]
            - matchExpressions:
              - key: karpenter.sh/capacity-type
                operator: In
                values: [on-demand]
