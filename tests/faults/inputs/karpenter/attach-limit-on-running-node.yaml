# Run: cutlist plan attach-limit-on-running-node.yaml
# Expected (recorded from Karpenter v1.13): 2 nodes, $0.288 an hour. The CSINode allows n1 two volumes, so the third pod gets a new m5.large.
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
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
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
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: {name: n1}
spec:
  drivers:
  - name: ebs.csi.aws.com
    nodeID: i-n1
    allocatable: {count: 2}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  replicas: 3
  selector:
    matchLabels: {app: db}
  template:
    metadata:
      labels: {app: db}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: 100m, memory: 128Mi}
  serviceName: db
  volumeClaimTemplates:
  - metadata: {name: data}
    spec:
      storageClassName: gp3
      accessModes: [ReadWriteOnce]
      resources:
        requests: {storage: 10Gi}
