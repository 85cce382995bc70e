# Upgrading Karpenter
# What does Karpenter 1.14 do to the bill of a pool whose DaemonSets differ by node size and GPU?
#
# Try: cutlist compare --upgrade 1.14, for the change and the rule behind it; cutlist plan --karpenter 1.14.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: karpenter-upgrade
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  karpenter:
    version: "1.13"
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  role: KarpenterNodeRole-media
  amiSelectorTerms:
    - alias: al2023@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: media}
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: media}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: general
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [c6i, m6i, g6]}
        - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["17"]}
  limits:
    cpu: "400"
---
# A node runs one of the two log agents, and most run no GPU agent. Until 1.14, Karpenter keeps room for all three.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: logs-small
  namespace: monitoring
spec:
  selector:
    matchLabels: {app: logs-small}
  template:
    metadata:
      labels: {app: logs-small}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["8"]}
      containers:
        - name: agent
          image: example.com/logs:1.0
          resources:
            requests: {cpu: 100m, memory: 200Mi}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: logs-large
  namespace: monitoring
spec:
  selector:
    matchLabels: {app: logs-large}
  template:
    metadata:
      labels: {app: logs-large}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: karpenter.k8s.aws/instance-cpu, operator: Gt, values: ["7"]}
      containers:
        - name: agent
          image: example.com/logs:1.0
          resources:
            requests: {cpu: 600m, memory: 1Gi}
---
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: gpu-metrics
  namespace: monitoring
spec:
  selector:
    matchLabels: {app: gpu-metrics}
  template:
    metadata:
      labels: {app: gpu-metrics}
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: karpenter.k8s.aws/instance-gpu-count, operator: Exists}
      containers:
        - name: agent
          image: example.com/gpu-metrics:1.0
          resources:
            requests: {cpu: 500m, memory: 1Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: edge
  namespace: media
spec:
  replicas: 12
  selector:
    matchLabels: {app: edge}
  template:
    metadata:
      labels: {app: edge}
    spec:
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels: {app: edge}
      containers:
        - name: edge
          image: example.com/edge:1.0
          resources:
            requests: {cpu: 1200m, memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: transcoder
  namespace: media
spec:
  replicas: 2
  selector:
    matchLabels: {app: transcoder}
  template:
    metadata:
      labels: {app: transcoder}
    spec:
      containers:
        - name: transcoder
          image: example.com/transcoder:1.0
          resources:
            requests: {cpu: "2", memory: 8Gi}
            limits: {nvidia.com/gpu: 1}
