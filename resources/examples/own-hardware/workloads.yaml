# A lab's own servers, some with a sequencing card that no cloud rents. From this folder:
#
#   cutlist catalog import hardware.csv --to catalog
#   cutlist plan workloads.yaml --catalog catalog
apiVersion: cutlist/v1
kind: Scenario
metadata: {name: lab}
spec:
  region: lab
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: servers}
spec:
  limits: {cpu: 512}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
      - {key: kubernetes.io/arch, operator: In, values: [amd64]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: basecaller}
spec:
  replicas: 6
  selector:
    matchLabels: {app: basecaller}
  template:
    metadata:
      labels: {app: basecaller}
    spec:
      nodeSelector: {example.com/storage: nvme}
      containers:
      - name: basecaller
        image: example.com/basecaller:1.0
        resources:
          requests: {cpu: 12, memory: 96Gi}
          limits: {example.com/sequencer: 1}
