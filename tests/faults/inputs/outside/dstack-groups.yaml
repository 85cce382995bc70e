# Run: cutlist plan dstack-groups.yaml
# Expected: 5 pods and 4 L4 GPUs. A task has groups since dstack 0.21.2.
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec:
  amiSelectorTerms: [{alias: al2023@latest}]
  role: node
  subnetSelectorTerms: [{tags: {cluster: demo}}]
  securityGroupSelectorTerms: [{tags: {cluster: demo}}]
  blockDeviceMappings: [{deviceName: /dev/xvda, ebs: {volumeSize: 300Gi}}]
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
      - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["65"]}
---
type: task
name: train
groups:
- {name: head, nodes: 1, commands: [lead]}
- {name: workers, nodes: 4, commands: [work], resources: {gpu: L4}}
