# Run: cutlist plan kserve-gate-passes.yaml --max-monthly-cost 100
# Expected: exit 1: two pods with a GPU each cost at least $1,469.
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: gpu}
spec:
  limits: {cpu: 1000}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      taints: [{key: nvidia.com/gpu, effect: NoSchedule}]
      requirements:
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [g5]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
---
apiVersion: serving.kserve.io/v1beta1
kind: InferenceService
metadata: {name: chat}
spec:
  predictor:
    minReplicas: 2
    tolerations: [{key: nvidia.com/gpu, operator: Exists}]
    model:
      modelFormat: {name: huggingface}
      storageUri: s3://models/chat
      resources:
        requests: {cpu: 2, memory: 8Gi, nvidia.com/gpu: 1}
        limits: {cpu: 2, memory: 8Gi, nvidia.com/gpu: 1}
