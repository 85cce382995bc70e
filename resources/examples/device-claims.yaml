# GPUs through device claims
# The claim lists an L40S first, and then an L4. Which does Karpenter buy, and how do I get the first?
#
# Try: cutlist convert --into gpu-preference, and plan again with what it writes. Then --karpenter 1.14.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: device-claims
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
  karpenter:
    version: "1.15"
    enableDRA: true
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
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-family, operator: In, values: [g6, g6e]}
      taints:
        - {key: nvidia.com/gpu, effect: NoSchedule}
  limits:
    nvidia.com/gpu: "16"
  disruption:
    consolidationPolicy: WhenEmpty
    consolidateAfter: 10m
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata:
  name: gpu.nvidia.com
spec:
  selectors:
    - cel:
        expression: device.driver == 'gpu.nvidia.com' && device.attributes['gpu.nvidia.com'].type == 'gpu'
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata:
  name: serving-gpu
  namespace: default
spec:
  spec:
    devices:
      requests:
        - name: gpu
          firstAvailable:
            - name: large
              deviceClassName: gpu.nvidia.com
              selectors:
                - cel:
                    expression: device.capacity['gpu.nvidia.com'].memory.compareTo(quantity('44Gi')) >= 0
            - name: small
              deviceClassName: gpu.nvidia.com
              selectors:
                - cel:
                    expression: device.attributes['gpu.nvidia.com'].productName == 'NVIDIA L4'
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: llm
  namespace: default
spec:
  replicas: 4
  selector:
    matchLabels: {app: llm}
  template:
    metadata:
      labels: {app: llm}
    spec:
      tolerations:
        - {key: nvidia.com/gpu, operator: Exists}
      resourceClaims:
        - {name: gpu, resourceClaimTemplateName: serving-gpu}
      containers:
        - name: llm
          image: example.com/llm:1.0
          resources:
            requests: {cpu: "6", memory: 24Gi}
            claims:
              - name: gpu
