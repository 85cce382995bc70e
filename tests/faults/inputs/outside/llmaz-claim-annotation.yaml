# Run: cutlist plan llmaz-claim-annotation.yaml
# Expected: an A10G (g5.xlarge). The annotation names the flavours that the pod claims, and is all that a dump of pods
#   has.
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
      - {key: karpenter.k8s.aws/instance-family, operator: In, values: [g5, g6]}
      - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["65"]}
---
apiVersion: llmaz.io/v1alpha1
kind: OpenModel
metadata: {name: qwen}
spec:
  familyName: qwen
  inferenceConfig:
    flavors:
    - {name: l4, limits: {nvidia.com/gpu: 1}, nodeSelector: {karpenter.k8s.aws/instance-gpu-name: l4}}
    - {name: a10g, limits: {nvidia.com/gpu: 1}, nodeSelector: {karpenter.k8s.aws/instance-gpu-name: a10g}}
---
apiVersion: v1
kind: Pod
metadata:
  name: qwen-0
  labels: {llmaz.io/model-name: qwen}
  annotations: {llmaz.io/inference-service-flavors: a10g}
spec:
  tolerations: [{key: nvidia.com/gpu, operator: Exists}]
  containers: [{name: model-runner, image: vllm, resources: {requests: {cpu: 1, memory: 4Gi}, limits: {nvidia.com/gpu: 1}}}]
