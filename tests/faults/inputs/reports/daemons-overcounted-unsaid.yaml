# Run: cutlist explain daemons-overcounted-unsaid.yaml --node planned-00001
# Expected: c6a.2xlarge, with the cause: Karpenter v1.13 counts all three DaemonSets (4.2 vCPU) against every type of the pool, though
#   only agent-medium (1 vCPU) runs on this node. With only its own daemon counted, a c6a.large at a quarter of the price would do.
#   Wherever DaemonSets decide a node's size, the answer should say so.
# Report: kubernetes-sigs/karpenter#715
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
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent-small}
spec:
  selector:
    matchLabels: {app: agent-small}
  template:
    metadata:
      labels: {app: agent-small}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: 200m, memory: 256Mi}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: karpenter.k8s.aws/instance-cpu
                operator: Lt
                values: ['5']
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent-medium}
spec:
  selector:
    matchLabels: {app: agent-medium}
  template:
    metadata:
      labels: {app: agent-medium}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: '1', memory: 1Gi}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: karpenter.k8s.aws/instance-cpu
                operator: Gt
                values: ['4']
              - key: karpenter.k8s.aws/instance-cpu
                operator: Lt
                values: ['17']
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent-large}
spec:
  selector:
    matchLabels: {app: agent-large}
  template:
    metadata:
      labels: {app: agent-large}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: '3', memory: 4Gi}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: karpenter.k8s.aws/instance-cpu
                operator: Gt
                values: ['16']
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 1
  selector:
    matchLabels: {app: web}
  template:
    metadata:
      labels: {app: web}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: '1', memory: 1Gi}
