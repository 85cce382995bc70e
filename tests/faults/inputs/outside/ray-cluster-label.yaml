# Run: cutlist plan ray-cluster-label.yaml
# Expected: 3 pods placed. KubeRay gives every pod the label ray.io/cluster.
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
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: lab}
spec:
  headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray, resources: {requests: {cpu: 1, memory: 2Gi}}}]}}}
  workerGroupSpecs:
  - groupName: workers
    replicas: 2
    template:
      spec:
        affinity:
          podAffinity:
            requiredDuringSchedulingIgnoredDuringExecution:
            - {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {ray.io/cluster: lab}}}
        containers: [{name: ray, image: ray, resources: {requests: {cpu: 1, memory: 2Gi}}}]
