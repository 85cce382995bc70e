# The morning ramp
# How long do pods wait for nodes in the morning? Would headroom help, and what does it cost?
#
# Try: cutlist replay, then cutlist compare --variants --replay.

apiVersion: cutlist/v1
kind: Scenario
metadata: {name: morning-ramp}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  variants:
    - {name: headroom, replicas: {shop/headroom: 8}}
  timeline:
    for: 1d
    demand:
      - {workloads: shop/web, shape: office-hours} # it rises from 08:00 to 09:00
    delays: {nodeReady: 70s, podReady: 20s}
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
  replicas: 6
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
  minReplicas: 6
  maxReplicas: 40
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: placeholder}
value: -10
---
# Pods that do nothing, and give their room to any other at once.
apiVersion: apps/v1
kind: Deployment
metadata: {name: headroom, namespace: shop}
spec:
  replicas: 0
  selector: {matchLabels: {app: headroom}}
  template:
    metadata: {labels: {app: headroom}}
    spec:
      priorityClassName: placeholder
      terminationGracePeriodSeconds: 0
      containers:
        - name: headroom
          image: example.com/headroom:1.0
          resources: {requests: {cpu: "1", memory: 2Gi}}
