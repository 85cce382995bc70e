# Run: cutlist export volcano-ssh-key.yaml --all
# Expected: no private key in the output. Volcano's ssh plugin takes one as an argument, and planning never reads
#   spec.plugins.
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
apiVersion: batch.volcano.sh/v1alpha1
kind: Job
metadata: {name: mpi, uid: "1", resourceVersion: "7"}
spec:
  plugins: {ssh: ["--ssh-private-key=MADE-UP-KEY"]}
  tasks:
  - name: worker
    replicas: 2
    template: {spec: {containers: [{name: main, image: mpi, resources: {requests: {cpu: 1, memory: 1Gi}}}]}}
