# Run: cutlist plan max-pods-above-addresses.yaml
# Expected: 1 t3.medium, as Karpenter plans it, with a warning: maxPods 110 is above the 17 pods that its interfaces have addresses for,
#   and aws-node has prefix delegation off. It has 15 addresses for 30 pods, so the rest stay in ContainerCreating (Karpenter's
#   troubleshooting guide, on max-pods above the supported addresses).
# Report: aws/karpenter-provider-aws#3903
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
  kubelet: {maxPods: 110}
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
      - key: node.kubernetes.io/instance-type
        operator: In
        values: [t3.medium]
  limits: {cpu: '1000'}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: aws-node, namespace: kube-system}
spec:
  selector:
    matchLabels: {app: aws-node}
  template:
    metadata:
      labels: {app: aws-node}
    spec:
      containers:
      - name: main
        image: example
        resources:
          requests: {cpu: 25m, memory: 32Mi}
        env:
        - {name: ENABLE_PREFIX_DELEGATION, value: 'false'}
      hostNetwork: true
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 30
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
          requests: {cpu: 20m, memory: 32Mi}
