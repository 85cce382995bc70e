# Run: cutlist plan spark-template-resources.yaml
# Expected: 2 GPUs, and 15Gi of disk for each executor. Spark sets cpu and memory, and keeps the template's other
#   resources.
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
      - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["65"]}
---
apiVersion: sparkoperator.k8s.io/v1beta2
kind: SparkApplication
metadata: {name: etl}
spec:
  type: Scala
  driver: {cores: 1, memory: 1g}
  executor:
    instances: 2
    cores: 1
    memory: 2g
    template:
      spec:
        containers:
        - {name: spark-kubernetes-executor, resources: {requests: {ephemeral-storage: 15Gi}, limits: {nvidia.com/gpu: 1}}}
