# A running cluster
# Five nodes are running half empty. What does adding the reports service cost, and what would consolidation save?
#
# Try: cutlist plan --consolidate. For a cluster of your own, start from cutlist cluster import.

apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: running-cluster
spec:
  region: us-east-1
  zones: [us-east-1a, us-east-1b, us-east-1c]
---
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata:
  name: default
spec:
  role: KarpenterNodeRole-prod
  amiSelectorTerms:
    - alias: al2023@latest
  subnetSelectorTerms:
    - tags: {karpenter.sh/discovery: prod}
  securityGroupSelectorTerms:
    - tags: {karpenter.sh/discovery: prod}
  blockDeviceMappings:
    - deviceName: /dev/xvda
      ebs: {volumeSize: 50Gi, volumeType: gp3, encrypted: true}
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata:
  name: general
spec:
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements:
        - {key: kubernetes.io/arch, operator: In, values: [amd64]}
        - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
        - {key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m, r]}
        - {key: karpenter.k8s.aws/instance-generation, operator: Gt, values: ["4"]}
        - {key: karpenter.k8s.aws/instance-cpu, operator: Lt, values: ["33"]}
  limits:
    cpu: "200"
  disruption:
    consolidationPolicy: WhenEmptyOrUnderutilized
    consolidateAfter: 1h
    budgets:
      - nodes: "2"
---
# Not deployed yet.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: reports
  namespace: prod
spec:
  replicas: 3
  selector:
    matchLabels: {app: reports}
  template:
    metadata:
      labels: {app: reports}
    spec:
      containers:
        - name: reports
          image: example.com/reports:1.0
          resources:
            requests: {cpu: "6", memory: 20Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: api
  namespace: prod
spec:
  replicas: 6
  selector:
    matchLabels: {app: api}
  template:
    metadata:
      labels: {app: api}
    spec:
      containers:
        - name: api
          image: example.com/api:1.0
          resources:
            requests: {cpu: "1", memory: 2Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
  namespace: prod
spec:
  replicas: 4
  selector:
    matchLabels: {app: worker}
  template:
    metadata:
      labels: {app: worker}
    spec:
      containers:
        - name: worker
          image: example.com/worker:1.0
          resources:
            requests: {cpu: "2", memory: 3Gi}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: sessions
  namespace: prod
spec:
  replicas: 2
  selector:
    matchLabels: {app: sessions}
  template:
    metadata:
      labels: {app: sessions}
    spec:
      containers:
        - name: sessions
          image: example.com/sessions:1.0
          resources:
            requests: {cpu: 500m, memory: 6Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: api
  namespace: prod
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: api}
---
# What runs now, as kubectl lists it, less the fields that play no part in planning.
apiVersion: v1
kind: List
items:
  - apiVersion: v1
    kind: Node
    metadata:
      name: ip-10-0-1-14
      labels:
        kubernetes.io/hostname: ip-10-0-1-14
        kubernetes.io/arch: amd64
        kubernetes.io/os: linux
        node.kubernetes.io/instance-type: m6i.2xlarge
        topology.kubernetes.io/region: us-east-1
        topology.kubernetes.io/zone: us-east-1a
        karpenter.sh/nodepool: general
        karpenter.sh/capacity-type: on-demand
        karpenter.sh/registered: "true"
        karpenter.sh/initialized: "true"
        karpenter.k8s.aws/instance-category: m
        karpenter.k8s.aws/instance-generation: "6"
        karpenter.k8s.aws/instance-family: m6i
    status:
      capacity: {cpu: "8", memory: 30310Mi, ephemeral-storage: 50Gi, pods: "58"}
      allocatable: {cpu: 7910m, memory: 29317Mi, ephemeral-storage: 44Gi, pods: "58"}
  - apiVersion: v1
    kind: Node
    metadata:
      name: ip-10-0-1-87
      labels:
        kubernetes.io/hostname: ip-10-0-1-87
        kubernetes.io/arch: amd64
        kubernetes.io/os: linux
        node.kubernetes.io/instance-type: m6i.4xlarge
        topology.kubernetes.io/region: us-east-1
        topology.kubernetes.io/zone: us-east-1a
        karpenter.sh/nodepool: general
        karpenter.sh/capacity-type: on-demand
        karpenter.sh/registered: "true"
        karpenter.sh/initialized: "true"
        karpenter.k8s.aws/instance-category: m
        karpenter.k8s.aws/instance-generation: "6"
        karpenter.k8s.aws/instance-family: m6i
    status:
      capacity: {cpu: "16", memory: 60620Mi, ephemeral-storage: 50Gi, pods: "234"}
      allocatable: {cpu: 15890m, memory: 57691Mi, ephemeral-storage: 44Gi, pods: "234"}
  - apiVersion: v1
    kind: Node
    metadata:
      name: ip-10-0-2-33
      labels:
        kubernetes.io/hostname: ip-10-0-2-33
        kubernetes.io/arch: amd64
        kubernetes.io/os: linux
        node.kubernetes.io/instance-type: c6i.2xlarge
        topology.kubernetes.io/region: us-east-1
        topology.kubernetes.io/zone: us-east-1b
        karpenter.sh/nodepool: general
        karpenter.sh/capacity-type: on-demand
        karpenter.sh/registered: "true"
        karpenter.sh/initialized: "true"
        karpenter.k8s.aws/instance-category: c
        karpenter.k8s.aws/instance-generation: "6"
        karpenter.k8s.aws/instance-family: c6i
    status:
      capacity: {cpu: "8", memory: 15155Mi, ephemeral-storage: 50Gi, pods: "58"}
      allocatable: {cpu: 7910m, memory: 14162Mi, ephemeral-storage: 44Gi, pods: "58"}
  - apiVersion: v1
    kind: Node
    metadata:
      name: ip-10-0-2-90
      labels:
        kubernetes.io/hostname: ip-10-0-2-90
        kubernetes.io/arch: amd64
        kubernetes.io/os: linux
        node.kubernetes.io/instance-type: m6i.2xlarge
        topology.kubernetes.io/region: us-east-1
        topology.kubernetes.io/zone: us-east-1b
        karpenter.sh/nodepool: general
        karpenter.sh/capacity-type: on-demand
        karpenter.sh/registered: "true"
        karpenter.sh/initialized: "true"
        karpenter.k8s.aws/instance-category: m
        karpenter.k8s.aws/instance-generation: "6"
        karpenter.k8s.aws/instance-family: m6i
    status:
      capacity: {cpu: "8", memory: 30310Mi, ephemeral-storage: 50Gi, pods: "58"}
      allocatable: {cpu: 7910m, memory: 29317Mi, ephemeral-storage: 44Gi, pods: "58"}
  - apiVersion: v1
    kind: Node
    metadata:
      name: ip-10-0-3-52
      labels:
        kubernetes.io/hostname: ip-10-0-3-52
        kubernetes.io/arch: amd64
        kubernetes.io/os: linux
        node.kubernetes.io/instance-type: r6i.xlarge
        topology.kubernetes.io/region: us-east-1
        topology.kubernetes.io/zone: us-east-1c
        karpenter.sh/nodepool: general
        karpenter.sh/capacity-type: on-demand
        karpenter.sh/registered: "true"
        karpenter.sh/initialized: "true"
        karpenter.k8s.aws/instance-category: r
        karpenter.k8s.aws/instance-generation: "6"
        karpenter.k8s.aws/instance-family: r6i
    status:
      capacity: {cpu: "4", memory: 30310Mi, ephemeral-storage: 50Gi, pods: "58"}
      allocatable: {cpu: 3920m, memory: 29317Mi, ephemeral-storage: 44Gi, pods: "58"}
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: api-7c9d5
      namespace: prod
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: api, controller: true}]
    spec:
      replicas: 6
      selector: {matchLabels: {app: api}}
      template:
        metadata: {labels: {app: api}}
        spec:
          containers: [{name: api, image: "example.com/api:1.0", resources: {requests: {cpu: "1", memory: 2Gi}}}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: worker-7c9d5
      namespace: prod
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: worker, controller: true}]
    spec:
      replicas: 4
      selector: {matchLabels: {app: worker}}
      template:
        metadata: {labels: {app: worker}}
        spec:
          containers: [{name: worker, image: "example.com/worker:1.0", resources: {requests: {cpu: "2", memory: 3Gi}}}]
  - apiVersion: apps/v1
    kind: ReplicaSet
    metadata:
      name: sessions-7c9d5
      namespace: prod
      ownerReferences: [{apiVersion: apps/v1, kind: Deployment, name: sessions, controller: true}]
    spec:
      replicas: 2
      selector: {matchLabels: {app: sessions}}
      template:
        metadata: {labels: {app: sessions}}
        spec:
          containers: [{name: sessions, image: "example.com/sessions:1.0", resources: {requests: {cpu: 500m, memory: 6Gi}}}]
  - apiVersion: v1
    kind: Pod
    metadata:
      name: api-7c9d5-0
      namespace: prod
      labels: {app: api}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-1-14
      containers: [{name: api, image: "example.com/api:1.0", resources: {requests: {cpu: "1", memory: 2Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: api-7c9d5-1
      namespace: prod
      labels: {app: api}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-1-14
      containers: [{name: api, image: "example.com/api:1.0", resources: {requests: {cpu: "1", memory: 2Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: api-7c9d5-2
      namespace: prod
      labels: {app: api}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-1-87
      containers: [{name: api, image: "example.com/api:1.0", resources: {requests: {cpu: "1", memory: 2Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: api-7c9d5-3
      namespace: prod
      labels: {app: api}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-2-33
      containers: [{name: api, image: "example.com/api:1.0", resources: {requests: {cpu: "1", memory: 2Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: api-7c9d5-4
      namespace: prod
      labels: {app: api}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-2-90
      containers: [{name: api, image: "example.com/api:1.0", resources: {requests: {cpu: "1", memory: 2Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: api-7c9d5-5
      namespace: prod
      labels: {app: api}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: api-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-3-52
      containers: [{name: api, image: "example.com/api:1.0", resources: {requests: {cpu: "1", memory: 2Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: worker-7c9d5-0
      namespace: prod
      labels: {app: worker}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: worker-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-1-14
      containers: [{name: worker, image: "example.com/worker:1.0", resources: {requests: {cpu: "2", memory: 3Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: worker-7c9d5-1
      namespace: prod
      labels: {app: worker}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: worker-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-1-87
      containers: [{name: worker, image: "example.com/worker:1.0", resources: {requests: {cpu: "2", memory: 3Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: worker-7c9d5-2
      namespace: prod
      labels: {app: worker}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: worker-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-1-87
      containers: [{name: worker, image: "example.com/worker:1.0", resources: {requests: {cpu: "2", memory: 3Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: worker-7c9d5-3
      namespace: prod
      labels: {app: worker}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: worker-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-2-33
      containers: [{name: worker, image: "example.com/worker:1.0", resources: {requests: {cpu: "2", memory: 3Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: sessions-7c9d5-0
      namespace: prod
      labels: {app: sessions}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: sessions-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-2-90
      containers: [{name: sessions, image: "example.com/sessions:1.0", resources: {requests: {cpu: 500m, memory: 6Gi}}}]
    status: {phase: Running}
  - apiVersion: v1
    kind: Pod
    metadata:
      name: sessions-7c9d5-1
      namespace: prod
      labels: {app: sessions}
      ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: sessions-7c9d5, controller: true}]
    spec:
      nodeName: ip-10-0-3-52
      containers: [{name: sessions, image: "example.com/sessions:1.0", resources: {requests: {cpu: 500m, memory: 6Gi}}}]
    status: {phase: Running}
