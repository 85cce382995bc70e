# Run: cutlist plan spread-with-gpu-fallback.yaml
# Expected (recorded from Karpenter v1.13): 5 nodes, $8.4244 an hour: g6.xlarge and g5.xlarge in 1a, g5.xlarge in 1b, g6.12xlarge (2 pods) and
#   g5.xlarge in 1c. A pod that drops its first required term gets a new spread group, whose counts start from the running pods alone. With ties left
#   to chance, six runs gave 4 or 5 nodes and $8.42 to $12.29.
apiVersion: cutlist/v1
kind: Scenario
metadata: {name: case}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  unavailable:
  - {gpu: l4, zone: us-east-1b}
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
metadata: {name: gpu}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - key: karpenter.k8s.aws/instance-category
        operator: In
        values: [g, p]
      - key: karpenter.sh/capacity-type
        operator: In
        values: [on-demand]
      taints:
      - {key: nvidia.com/gpu, effect: NoSchedule}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: llm}
spec:
  replicas: 6
  selector:
    matchLabels: {app: llm}
  template:
    metadata:
      labels: {app: llm}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: '2', memory: 8Gi}
          limits: {nvidia.com/gpu: 1}
      tolerations:
      - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: karpenter.k8s.aws/instance-gpu-name
                operator: In
                values: [l4]
            - matchExpressions:
              - key: karpenter.k8s.aws/instance-gpu-name
                operator: In
                values: [a10g]
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: llm}
