# A Savings Plan
# The fleet swells each day, and less at weekends. Which commitment costs least?
#
# Try: cutlist replay.

apiVersion: cutlist/v1
kind: Scenario
metadata: {name: savings-plan}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  timeline:
    savingsPlanPercent: 27 # what the plan that you are offered takes off on-demand prices
    demand:
      - {workloads: shop/web, shape: weekly, peakAt: "15:00", timeZone: America/New_York}
      - {workloads: shop/backoffice, shape: office-hours, timeZone: America/New_York, low: 2, high: 10}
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
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web, namespace: shop}
spec:
  replicas: 12
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - name: web
          image: example.com/web:1.0
          resources: {requests: {cpu: "1", memory: 2Gi}}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 12
  maxReplicas: 48
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: backoffice, namespace: shop}
spec:
  replicas: 2
  selector: {matchLabels: {app: backoffice}}
  template:
    metadata: {labels: {app: backoffice}}
    spec:
      containers:
        - name: backoffice
          image: example.com/backoffice:1.0
          resources: {requests: {cpu: "1", memory: 3Gi}}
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
