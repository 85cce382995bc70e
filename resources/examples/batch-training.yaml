# Batch training
# What does a fine-tuning run need, from data preparation to evaluation, and how much of it does my reservation cover?
#
# Try: cutlist plan --replicas ml/fine-tune=6, which runs into the pool's limit; then cutlist explain --workload ml/fine-tune.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: batch-training
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  reservations:
    - {id: cr-0123456789abcdef0, instanceType: p4d.24xlarge, zone: us-east-1a, count: 2}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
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
      ebs: {volumeSize: 100Gi, volumeType: gp3, encrypted: true}
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: training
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
  instanceStorePolicy: RAID0
  capacityReservationSelectorTerms:
    - id: cr-0123456789abcdef0
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: batch
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}
        - {key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m, r]}
        - {key: karpenter.k8s.aws/instance-generation, operator: Gt, values: ["4"]}
        - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["49"]}
  limits:
    cpu: "512"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 1m
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: training
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: training}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [reserved, on-demand]}
        - {key: karpenter.k8s.aws/instance-gpu-name, operator: In, values: [a100]}
      taints:
        - {key: nvidia.com/gpu, effect: NoSchedule}
  limits:
    nvidia.com/gpu: "32"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: evaluation
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}
        - {key: karpenter.k8s.aws/instance-gpu-name, operator: In, values: [a10g, l4]}
      taints:
        - {key: nvidia.com/gpu, effect: NoSchedule}
  limits:
    nvidia.com/gpu: "8"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: batch/v1
kind: Job
metadata:
  name: tokenize
  namespace: ml
spec:
  parallelism: 20
  completions: 20
  template:
    spec:
      restartPolicy: OnFailure
      containers:
        - name: tokenize
          image: example.com/tokenize:1.0
          resources:
            requests: {cpu: "4", memory: 12Gi}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: fine-tune
  namespace: ml
spec:
  parallelism: 3
  template:
    metadata:
      annotations:
        karpenter.sh/do-not-disrupt: "true"
    spec:
      restartPolicy: Never
      nodeSelector:
        karpenter.k8s.aws/instance-gpu-name: a100
        topology.kubernetes.io/zone: us-east-1a # EFA traffic stays within a zone
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: trainer
          image: example.com/trainer:1.0
          resources:
            requests: {cpu: "80", memory: 900Gi}
            limits: {nvidia.com/gpu: "8", vpc.amazonaws.com/efa: "4"}
---
apiVersion: batch/v1
kind: Job
metadata:
  name: evaluate
  namespace: ml
spec:
  parallelism: 2
  completions: 2
  template:
    spec:
      restartPolicy: OnFailure
      nodeSelector:
        karpenter.sh/nodepool: evaluation
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: evaluate
          image: example.com/evaluate:1.0
          resources:
            requests: {cpu: "3", memory: 12Gi}
            limits: {nvidia.com/gpu: "1"}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: node-agent
  namespace: kube-system
spec:
  selector:
    matchLabels: {app: node-agent}
  template:
    metadata:
      labels: {app: node-agent}
    spec:
      tolerations:
        - operator: Exists
      containers:
        - name: node-agent
          image: example.com/node-agent:1.0
          resources:
            requests: {cpu: 150m, memory: 200Mi}
