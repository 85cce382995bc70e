# Run: cutlist plan spread-group-shared-across-selector-values.yaml
# Expected (recorded from Karpenter v1.13): 3 nodes; both web-od pods share an m5.xlarge in 1c. A spread group's hash takes in the keys of the node
#   filter but not their values, so web-od uses web-spot's group, in which on-demand nodes never count.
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
      - key: karpenter.k8s.aws/instance-family
        operator: In
        values: [m5]
      - key: karpenter.sh/capacity-type
        operator: In
        values: [spot, on-demand]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web-spot}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web, part: web-spot}
  template:
    metadata:
      labels: {app: web, part: web-spot}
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
      nodeSelector: {karpenter.sh/capacity-type: spot}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web-od}
spec:
  replicas: 2
  selector:
    matchLabels: {app: web, part: web-od}
  template:
    metadata:
      labels: {app: web, part: web-od}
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
      nodeSelector: {karpenter.sh/capacity-type: on-demand}
