# Spot interruptions
# What does a month on spot do to each workload, and what does it do when a whole family is reclaimed?
#
# Try: cutlist replay --runs 20.

apiVersion: cutlist/v1
kind: Scenario
metadata: {name: spot-interruptions}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  timeline:
    for: 30d
    events:
      - {at: 12d15h, interrupt: {family: m6a}} # beside those that come by chance
    delays:
      workloads: {shop/cache: {podReady: 2m}}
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
metadata: {name: general}
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [c6a, c6i, c7i, m6a, m6i, m7i, r6a, r6i]}
        - {key: karpenter.k8s.aws/instance-cpu, operator: In, values: ["4", "8"]}
  limits: {cpu: "400"}
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 10m
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 36
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: web}}}
      containers:
        - name: web
          image: example.com/web:1.0
          resources: {requests: {cpu: "1", memory: 2Gi}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: orders, namespace: shop}
spec:
  replicas: 6
  selector: {matchLabels: {app: orders}}
  template:
    metadata: {labels: {app: orders}}
    spec:
      topologySpreadConstraints:
        - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: orders}}}
      containers:
        - name: orders
          image: example.com/orders:1.0
          resources: {requests: {cpu: "2", memory: 6Gi}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: orders, namespace: shop}
spec:
  selector: {matchLabels: {app: orders}}
  maxUnavailable: 1
---
# It has one pod, so each interruption takes it down.
apiVersion: apps/v1
kind: Deployment
metadata: {name: cache, namespace: shop}
spec:
  replicas: 1
  selector: {matchLabels: {app: cache}}
  template:
    metadata: {labels: {app: cache}}
    spec:
      containers:
        - name: cache
          image: example.com/cache:1.0
          resources: {requests: {cpu: "1", memory: 8Gi}}
