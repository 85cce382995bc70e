# Time-sliced and MIG GPUs
# How many nodes do 12 notebooks need on time-sliced L4s, and 40 small models on A100 slices?
#
# A NodeOverlay tells Karpenter what the NVIDIA device plugin will report once a node is up. Each pool holds one GPU
# count, because an overlay states a fixed amount.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: shared-gpus
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: gpu
spec:
  role: KarpenterNodeRole-research
  amiSelectorTerms:
    - alias: al2023@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: research}
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: research}
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 200Gi, volumeType: gp3, encrypted: true}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: time-sliced
spec:
  template:
    metadata:
      labels:
        nvidia.com/device-plugin.config: time-sliced
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: gpu}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-gpu-name, operator: In, values: [l4]}
        - {key: karpenter.k8s.aws/instance-gpu-count, operator: In, values: ["1"]}
      taints:
        - {key: nvidia.com/gpu, effect: NoSchedule}
  limits:
    nvidia.com/gpu: "8"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
# The device plugin has replicas: 4 and renameByDefault: true.
apiVersion: karpenter.sh/v1alpha1
kind: NodeOverlay
metadata:
  name: time-sliced
spec:
  requirements:
    - {key: karpenter.sh/nodepool, operator: In, values: [time-sliced]}
  capacity:
    nvidia.com/gpu.shared: "4"
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: mig
spec:
  template:
    metadata:
      labels:
        nvidia.com/mig.config: all-1g.5gb
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: gpu}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [p4d]}
      taints:
        - {key: nvidia.com/gpu, effect: NoSchedule}
  limits:
    nvidia.com/gpu: "8"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
# Seven slices on each of eight GPUs, under the mixed MIG strategy.
apiVersion: karpenter.sh/v1alpha1
kind: NodeOverlay
metadata:
  name: mig
spec:
  requirements:
    - {key: karpenter.sh/nodepool, operator: In, values: [mig]}
  capacity:
    nvidia.com/mig-1g.5gb: "56"
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: notebook
  namespace: research
spec:
  replicas: 12
  selector:
    matchLabels: {app: notebook}
  template:
    metadata:
      labels: {app: notebook}
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: notebook
          image: example.com/notebook:1.0
          resources:
            requests: {cpu: "1", memory: 6Gi}
            limits: {nvidia.com/gpu.shared: "1"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: embedder
  namespace: research
spec:
  replicas: 40
  selector:
    matchLabels: {app: embedder}
  template:
    metadata:
      labels: {app: embedder}
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: embedder
          image: example.com/embedder:1.0
          resources:
            requests: {cpu: "2", memory: 8Gi}
            limits: {nvidia.com/mig-1g.5gb: "1"}
