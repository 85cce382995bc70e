# A new AMI
# Every node drifts at ten in the morning. How long does the roll take, what does it cost, and what holds it up?
#
# Try: cutlist replay, then cutlist explain --at 17h5m.

apiVersion: cutlist/v1
kind: Scenario
metadata: {name: new-ami}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  timeline:
    for: 1d
    events:
      - {at: 10h, drift: general} # for a changed requirement, use apply: with the edited pool's file
    delays:
      workloads: {shop/orders: {podReady: 3m}}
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
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [c6a, c6i, c7i, m6a, m6i, m7i]}
        - {key: karpenter.k8s.aws/instance-cpu, operator: In, values: ["4", "8"]}
  limits: {cpu: "400"}
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 10m
    budgets:
      - {nodes: "20%"}
      - {nodes: "0", reasons: [Drifted], schedule: "0 9 * * 1-5", duration: 8h} # not in office hours, UTC
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 30
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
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
