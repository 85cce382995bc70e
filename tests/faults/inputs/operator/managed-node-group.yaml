# Run: cutlist plan managed-node-group.yaml
# Expected: 2 pods placed on the managed node group: 2 m6i.large in eu-west-1, $156.22.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: default}
spec:
  limits: {cpu: 1000}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
---
apiVersion: eksctl.io/v1alpha5
kind: ClusterConfig
metadata: {name: prod, region: eu-west-1}
managedNodeGroups:
  - {name: system, instanceType: m6i.large, desiredCapacity: 2}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  replicas: 2
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      nodeSelector: {eks.amazonaws.com/capacityType: ON_DEMAND}
      containers:
        - name: app
          image: app:1
          resources: {requests: {cpu: 1, memory: 2Gi}}
