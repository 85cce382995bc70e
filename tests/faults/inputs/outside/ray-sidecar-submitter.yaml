# Run: cutlist plan ray-sidecar-submitter.yaml
# Expected: m6i.xlarge. In SidecarMode the head gets a submitter container of 500m and 200Mi.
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
kind: RayJob
metadata: {name: lab}
spec:
  submissionMode: SidecarMode
  rayClusterSpec:
    headGroupSpec: {template: {spec: {containers: [{name: ray, image: ray, resources: {requests: {cpu: 1800m, memory: 2Gi}}}]}}}
