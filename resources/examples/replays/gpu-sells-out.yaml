# A GPU sells out
# The first choice is gone from morning to evening. How long do pods wait, what do they get, and what does it cost?
#
# Try: cutlist replay, then cutlist explain --at 10h11m --workload ml/llm.

apiVersion: cutlist/v1
kind: Scenario
metadata: {name: gpu-sells-out}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  timeline:
    for: 1d
    demand:
      - {workloads: ml/llm, shape: daily, peakAt: "15:00"}
    events:
      - {at: 10h, for: 8h, unavailable: {gpu: l4}}
    delays:
      workloads: {ml/llm: {podReady: 4m}} # it loads a model
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec:
  role: KarpenterNodeRole-shop
  amiSelectorTerms: [{alias: al2023@latest}]
  subnetSelectorTerms: [{tags: {karpenter.sh/discovery: shop}}]
  securityGroupSelectorTerms: [{tags: {karpenter.sh/discovery: shop}}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-gpu-manufacturer, operator: In, values: [nvidia]}
        - {key: karpenter.k8s.aws/instance-gpu-count, operator: In, values: ["1"]}
      taints:
        - {key: nvidia.com/gpu, effect: NoSchedule}
  limits: {nvidia.com/gpu: "32"}
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: cutlist/v1
kind: GPUPreference
metadata: {name: inference}
spec:
  workloads: [ml/llm]
  choices: [{gpu: l4}, {gpu: a10g}, {gpu: l40s}] # most wanted first
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: llm, namespace: ml}
spec:
  replicas: 2
  selector: {matchLabels: {app: llm}}
  template:
    metadata: {labels: {app: llm}}
    spec:
      containers:
        - name: llm
          image: example.com/llm:1.0
          resources: {requests: {cpu: "3", memory: 12Gi}, limits: {nvidia.com/gpu: "1"}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: llm, namespace: ml}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: llm}
  minReplicas: 2
  maxReplicas: 12
