# Run: cutlist plan attach-limit-in-consolidation.yaml --consolidate
# Expected (recorded from Karpenter v1.13): both nodes stay, $0.192 an hour. The one attachment that n1's CSINode allows is taken.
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
  labels: {kubernetes.io/hostname: n1, node.kubernetes.io/instance-type: m5.large, karpenter.k8s.aws/instance-family: m5, topology.kubernetes.io/zone: us-east-1a,
    karpenter.sh/capacity-type: on-demand, karpenter.sh/nodepool: general, kubernetes.io/arch: amd64, kubernetes.io/os: linux}
spec: {providerID: 'aws:///us-east-1a/i-n1'}
status:
  capacity: {cpu: '2', memory: 7577Mi, pods: '29'}
  allocatable: {cpu: 1930m, memory: 6903Mi, pods: '29'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: n1}
spec:
  drivers:
  - name: ebs.csi.aws.com
    nodeID: i-n1
    allocatable: {count: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: a-0
  labels: {app: a}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: a, uid: uid-a, controller: true}
  annotations: {karpenter.sh/do-not-disrupt: 'true'}
spec:
  nodeName: n1
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 500m, memory: 1Gi}
  volumes:
  - name: e
    persistentVolumeClaim: {claimName: e}
status: {phase: Running}
---
apiVersion: v1
kind: Node
metadata:
  name: n2
  labels: {kubernetes.io/hostname: n2, node.kubernetes.io/instance-type: m5.large, karpenter.k8s.aws/instance-family: m5, topology.kubernetes.io/zone: us-east-1a,
    karpenter.sh/capacity-type: on-demand, karpenter.sh/nodepool: general, kubernetes.io/arch: amd64, kubernetes.io/os: linux}
spec: {providerID: 'aws:///us-east-1a/i-n2'}
status:
  capacity: {cpu: '2', memory: 7577Mi, pods: '29'}
  allocatable: {cpu: 1930m, memory: 6903Mi, pods: '29'}
  conditions:
  - {type: Ready, status: 'True'}
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: n2}
spec:
  drivers:
  - name: ebs.csi.aws.com
    nodeID: i-n2
    allocatable: {count: 1}
---
apiVersion: v1
kind: Pod
metadata:
  name: b-0
  labels: {app: b}
  ownerReferences:
  - {apiVersion: apps/v1, kind: ReplicaSet, name: b, uid: uid-b, controller: true}
spec:
  nodeName: n2
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 500m, memory: 1Gi}
  volumes:
  - name: d
    persistentVolumeClaim: {claimName: d}
status: {phase: Running}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3}
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv1}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-pv1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values: [us-east-1a]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: d
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  storageClassName: gp3
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
  volumeName: pv1
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv2}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-pv2}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values: [us-east-1a]
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: e
  annotations: {pv.kubernetes.io/bind-completed: 'yes'}
spec:
  storageClassName: gp3
  accessModes: [ReadWriteOnce]
  resources:
    requests: {storage: 10Gi}
  volumeName: pv2
