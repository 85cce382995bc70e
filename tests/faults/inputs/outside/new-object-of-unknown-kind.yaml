# Run: cutlist check new-object-of-unknown-kind.yaml --fail-on warning
# Expected: an unknown-kind warning for InferenceService new, whose 4 GPU pods are not planned; exit 1.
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
apiVersion: apps/v1
kind: Deployment
metadata: {name: old-predictor, ownerReferences: [{apiVersion: serving.kserve.io/v1beta1, kind: InferenceService, name: old, controller: true}]}
spec:
  replicas: 1
  selector: {matchLabels: {app: old-predictor}}
  template:
    metadata: {labels: {app: old-predictor}}
    spec:
      containers: [{name: main, image: old-predictor, resources: {requests: {cpu: 1, memory: 1Gi}}}]
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: new}
spec: {predictor: {minReplicas: 4, model: {modelFormat: {name: huggingface}, resources: {limits: {nvidia.com/gpu: 1}}}}}
