# Run: cutlist plan budget-on-unevicted-pod.yaml --consolidate
# Expected: the node is replaced by a smaller one. Karpenter never evicts a pod that tolerates its disruption taint,
#   so that pod's budget does not count.
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
  role: node
  subnetSelectorTerms: [{tags: {cluster: demo}}]
  securityGroupSelectorTerms: [{tags: {cluster: demo}}]
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  limits: {cpu: 1000}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
      - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["65"]}
---
apiVersion: v1
kind: Node
metadata:
  name: big
  labels: {karpenter.sh/nodepool: default, karpenter.sh/capacity-type: on-demand, node.kubernetes.io/instance-type: m6i.4xlarge,
    karpenter.k8s.aws/instance-family: m6i, karpenter.k8s.aws/instance-cpu: "16", topology.kubernetes.io/zone: us-east-1a}
status: {allocatable: {cpu: 16, memory: 61Gi, pods: 110}}
---
apiVersion: v1
kind: Pod
metadata: {name: web}
spec:
  nodeName: big
  containers: [{name: main, image: app, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
status: {phase: Running}
---
apiVersion: v1
kind: Pod
metadata: {name: agent, labels: {app: agent}, ownerReferences: [{apiVersion: apps/v1, kind: DaemonSet, name: agent, controller: true}]}
spec:
  nodeName: big
  tolerations: [{operator: Exists}]
  containers: [{name: main, image: app, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
status: {phase: Running}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      tolerations: [{operator: Exists}]
      containers: [{name: main, image: agent, resources: {requests: {cpu: 500m, memory: 1Gi}}}]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: agent}
spec: {minAvailable: 1, selector: {matchLabels: {app: agent}}}
