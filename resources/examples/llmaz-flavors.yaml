# llmaz flavours
# A model lists L40S, then A10G, then L4. Which does its llmaz Service get, and what changes under stock Karpenter?
#
# Try: cutlist plan --unavailable gpu=l40s; set karpenter.llmaz to Stock; cutlist convert --into gpu-preference.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: llmaz-flavors
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  karpenter:
    llmaz: Fork # or Stock, which cannot see flavours
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: gpu
spec:
  role: KarpenterNodeRole-serving
  amiSelectorTerms:
    - alias: al2023@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: serving}
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: serving}
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 200Gi, volumeType: gp3, encrypted: true}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: gpu
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: gpu}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [spot, on-demand]}
        - {key: karpenter.k8s.aws/instance-gpu-manufacturer, operator: In, values: [nvidia]}
      taints:
        - {key: nvidia.com/gpu, effect: NoSchedule}
  limits:
    nvidia.com/gpu: "32"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: llmaz.io/v1alpha1
kind: OpenModel
metadata:
  name: assistant-8b
spec:
  familyName: assistant
  source:
    uri: s3://example-models/assistant-8b
  inferenceConfig:
    flavors: # most wanted first; only the first one's limits are ever used
      - name: l40s
        limits: {nvidia.com/gpu: 1}
        nodeSelector: {karpenter.k8s.aws/instance-gpu-name: l40s}
      - name: a10g
        limits: {nvidia.com/gpu: 1}
        nodeSelector: {karpenter.k8s.aws/instance-gpu-name: a10g}
      - name: l4
        limits: {nvidia.com/gpu: 1}
        nodeSelector: {karpenter.k8s.aws/instance-gpu-name: l4}
---
# A Playground is read too, but it cannot tolerate the pool's taint by itself.
apiVersion: inference.llmaz.io/v1alpha1
kind: Service
metadata:
  name: assistant
  namespace: default
spec:
  replicas: 4
  modelClaims:
    models:
      - {name: assistant-8b, role: main}
  workloadTemplate:
    workerTemplate:
      spec:
        tolerations:
          - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
        containers:
          - name: model-runner
            image: example.com/model-runner:1.0
            resources:
              requests: {cpu: "4", memory: 16Gi}
