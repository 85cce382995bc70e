# AIBrix cache beside a model
# Does a KV cache fit on each L4 node of the chat model, and does it make those nodes larger?
#
# Try: cutlist plan --replicas default/chat-cache=4, which is one more than there are nodes to sit on.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: aibrix-cache
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: gpu
spec:
  role: KarpenterNodeRole-serving
  amiSelectorTerms:
    - alias: al2023@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: serving}
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: serving}
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 200Gi, volumeType: gp3, encrypted: true}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: gpu
spec:
  template:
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
apiVersion: apps/v1
kind: Deployment
metadata:
  name: chat
  namespace: default
spec:
  replicas: 3
  selector:
    matchLabels: {model.aibrix.ai/name: chat}
  template:
    metadata:
      labels: {model.aibrix.ai/name: chat}
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      containers:
        - name: chat
          image: example.com/chat:1.0
          resources:
            requests: {cpu: "4", memory: 12Gi}
            limits: {nvidia.com/gpu: "1"}
---
apiVersion: orchestration.aibrix.ai/v1alpha1
kind: KVCache
metadata:
  name: chat-cache
  namespace: default
  annotations:
    kvcache.orchestration.aibrix.ai/backend: vineyard
    # AIBrix's default label is not on AWS nodes.
    kvcache.orchestration.aibrix.ai/node-affinity-key: karpenter.k8s.aws/instance-gpu-name
    kvcache.orchestration.aibrix.ai/node-affinity-gpu-type: l4
    kvcache.orchestration.aibrix.ai/pod-affinity-workload: chat
    kvcache.orchestration.aibrix.ai/pod-anti-affinity: "true"
spec:
  cache:
    replicas: 3
    image: example.com/vineyardd:1.0
    resources:
      requests: {cpu: "2", memory: 24Gi}
