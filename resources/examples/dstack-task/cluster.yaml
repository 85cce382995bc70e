# dstack task
# Which nodes does a dstack task need when it asks for ranges rather than sizes?
#
# The task is in fine-tune.dstack.yml. Try: cutlist types --gpu L40S,A100:40GB..:4..

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: dstack-task
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: gpu
spec:
  role: KarpenterNodeRole-research
  amiSelectorTerms:
    - alias: al2023@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: research}
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: research}
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 400Gi, volumeType: gp3, encrypted: true}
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
