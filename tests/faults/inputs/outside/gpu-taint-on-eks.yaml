# Run: cutlist plan gpu-taint-on-eks.yaml
# Expected: 2 pods placed. EKS runs the ExtendedResourceToleration admission plugin, so a pod that requests
#   nvidia.com/gpu tolerates the NoSchedule taint of that name.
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
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
      requirements:
      - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: [g5]}
      - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["65"]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: llm}
spec:
  replicas: 2
  selector: {matchLabels: {app: llm}}
  template:
    metadata: {labels: {app: llm}}
    spec:
      containers: [{name: main, image: llm, resources: {requests: {cpu: 1, memory: 4Gi}, limits: {nvidia.com/gpu: 1}}}]
