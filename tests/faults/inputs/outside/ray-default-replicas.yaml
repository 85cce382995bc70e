# Run: cutlist plan ray-default-replicas.yaml
# Expected: the head alone. KubeRay defaults replicas and minReplicas to 0.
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
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: lab}
spec:
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray, resources: {requests: {cpu: 1, memory: 2Gi}}}]}}}
  workerGroupSpecs:
  - groupName: gpu
    maxReplicas: 4
    template: {spec: {containers: [{name: ray, image: ray, resources: {requests: {cpu: 1, memory: 4Gi}, limits: {nvidia.com/gpu: 1}}}]}}
