# Run: cutlist plan spread-with-spot-fallback.yaml
# Expected (recorded from Karpenter v1.13): 5 nodes, $0.3925 an hour: m5.large spot and on-demand in 1a, m5.large on-demand in 1b, m5.xlarge spot (2
#   pods) and m5.large on-demand in 1c. Pods that fall back to on-demand are spread among themselves, from fresh counts. With ties left to chance, six
#   runs gave 4 or 5 nodes and $0.3178 to $0.5216.
apiVersion: cutlist/v1
kind: Scenario
metadata: {name: case}
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  unavailable:
  - {capacityType: spot, zone: us-east-1b}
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
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
      - key: karpenter.sh/capacity-type
        operator: In
        values: [spot, on-demand]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 6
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
      topologySpreadConstraints:
      - maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
        labelSelector:
          matchLabels: {app: web}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: karpenter.sh/capacity-type
                operator: In
                values: [spot]
            - matchExpressions:
              - key: karpenter.sh/capacity-type
                operator: In
                values: [on-demand]
