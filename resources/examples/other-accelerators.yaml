# Accelerators besides NVIDIA
# What do Inferentia cores, Trainium with EFA, an AMD GPU and Xilinx transcoders cost?
#
# Stock Karpenter does not know Xilinx devices: set karpenter.xilinx to false, and the transcoder stays pending.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: other-accelerators
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  karpenter:
    xilinx: true
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: accelerated
spec:
  role: KarpenterNodeRole-media
  amiSelectorTerms:
    - alias: al2023@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: media}
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: media}
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 200Gi, volumeType: gp3, encrypted: true}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: neuron
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: accelerated}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [inf2, trn1]}
      taints:
        - {key: aws.amazon.com/neuron, effect: NoSchedule}
  limits:
    aws.amazon.com/neuron: "48"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: amd
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: accelerated}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [g4ad]}
      taints:
        - {key: amd.com/gpu, effect: NoSchedule}
  limits:
    amd.com/gpu: "4"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: xilinx
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: accelerated}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [vt1]}
      taints:
        - {key: xilinx.com/fpga-xilinx_u30_gen3x4_base_1-0, effect: NoSchedule}
  limits:
    xilinx.com/fpga-xilinx_u30_gen3x4_base_1-0: "8"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: ranker
  namespace: default
spec:
  replicas: 2
  selector:
    matchLabels: {app: ranker}
  template:
    metadata:
      labels: {app: ranker}
    spec:
      nodeSelector:
        karpenter.k8s.aws/instance-accelerator-name: inferentia2
      tolerations:
        - {key: aws.amazon.com/neuron, operator: Exists, effect: NoSchedule}
      containers:
        - name: ranker
          image: example.com/ranker:1.0
          resources:
            requests: {cpu: "1", memory: 4Gi}
            limits: {aws.amazon.com/neuroncore: "1"}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: pretrain
  namespace: default
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: Never
      tolerations:
        - {key: aws.amazon.com/neuron, operator: Exists, effect: NoSchedule}
      containers:
        - name: pretrain
          image: example.com/pretrain:1.0
          resources:
            requests: {cpu: "96", memory: 400Gi}
            limits: {aws.amazon.com/neuron: "16", vpc.amazonaws.com/efa: "8"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: renderer
  namespace: default
spec:
  replicas: 1
  selector:
    matchLabels: {app: renderer}
  template:
    metadata:
      labels: {app: renderer}
    spec:
      tolerations:
        - {key: amd.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: renderer
          image: example.com/renderer:1.0
          resources:
            requests: {cpu: "3", memory: 10Gi}
            limits: {amd.com/gpu: "1"}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: transcoder
  namespace: default
spec:
  replicas: 1
  selector:
    matchLabels: {app: transcoder}
  template:
    metadata:
      labels: {app: transcoder}
    spec:
      tolerations:
        - {key: xilinx.com/fpga-xilinx_u30_gen3x4_base_1-0, operator: Exists, effect: NoSchedule}
      containers:
        - name: transcoder
          image: example.com/transcoder:1.0
          resources:
            requests: {cpu: "8", memory: 12Gi}
            limits: {xilinx.com/fpga-xilinx_u30_gen3x4_base_1-0: "2"}
