# Run: cutlist plan volume-attach-limit.yaml
# Expected: 2 nodes, $177.62 a month. The CSINode of node-a allows 2 EBS volumes and both are taken, so the third pod gets a new
#   c7a.medium. Karpenter v1.13 reads the limit of each running node (populateVolumeLimits in state/cluster.go; ExceedsLimits in
#   scheduling/existingnode.go).
# Report: aws/karpenter-provider-aws#3647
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
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: {name: gp3}
provisioner: ebs.csi.aws.com
volumeBindingMode: WaitForFirstConsumer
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
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: node-a}
spec:
  drivers:
  - name: ebs.csi.aws.com
    nodeID: i-0001
    allocatable: {count: 2}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: store}
spec:
  replicas: 3
  selector:
    matchLabels: {app: store}
  template:
    metadata:
      labels: {app: store}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: 100m, memory: 128Mi}
  serviceName: store
  volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      accessModes: [ReadWriteOnce]
      storageClassName: gp3
      resources:
        requests: {storage: 10Gi}
---
apiVersion: v1
kind: Pod
metadata:
  name: store-0
  labels: {app: store}
  ownerReferences:
  - {apiVersion: apps/v1, kind: StatefulSet, name: store, controller: true}
spec:
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 100m, memory: 128Mi}
  nodeName: node-a
  volumes:
  - name: v0
    persistentVolumeClaim: {claimName: data-store-0}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-store-0}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  volumeName: pv-data-store-0
  resources:
    requests: {storage: 10Gi}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data-store-0}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data-store-0}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values: [us-east-1a]
---
apiVersion: v1
kind: Pod
metadata:
  name: store-1
  labels: {app: store}
  ownerReferences:
  - {apiVersion: apps/v1, kind: StatefulSet, name: store, controller: true}
spec:
  containers:
  - name: main
    image: example
    resources:
      requests: {cpu: 100m, memory: 128Mi}
  nodeName: node-a
  volumes:
  - name: v0
    persistentVolumeClaim: {claimName: data-store-1}
status: {phase: Running}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: data-store-1}
spec:
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  volumeName: pv-data-store-1
  resources:
    requests: {storage: 10Gi}
status: {phase: Bound}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: pv-data-store-1}
spec:
  capacity: {storage: 10Gi}
  accessModes: [ReadWriteOnce]
  storageClassName: gp3
  csi: {driver: ebs.csi.aws.com, volumeHandle: vol-data-store-1}
  nodeAffinity:
    required:
      nodeSelectorTerms:
      - matchExpressions:
        - key: topology.kubernetes.io/zone
          operator: In
          values: [us-east-1a]
