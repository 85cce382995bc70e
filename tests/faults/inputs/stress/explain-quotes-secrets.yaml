# Run: cutlist explain explain-quotes-secrets.yaml -o markdown | grep CANARY
# Expected: nothing. A report is pasted into tickets and pull requests, and neither value has a part in the fix.
apiVersion: karpenter.k8s.aws/v1
kind: EC2NodeClass
metadata: {name: default}
spec:
  role: nodes
  amiSelectorTerms: [{alias: al2023@latest}]
  userData: |
    #!/bin/bash
    export JOIN_TOKEN=CANARY_USERDATA
---
apiVersion: karpenter.sh/v1
kind: NodePool
metadata: {name: general}
spec:
  limits: {cpu: "100"}
  template:
    spec:
      nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
      requirements: [{key: karpenter.k8s.aws/instance-category, operator: In, values: [c, m, r]}]
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: api}
spec:
  selector: {matchLabels: {app: api}}
  template:
    metadata: {labels: {app: api}}
    spec:
      containers:
        - name: api
          image: example.com/api:1
          resources: {requests: {cpu: 500m, memory: 1Gi}}
          env:
            - name: DB_PASSWORD
              value: CANARY_ENV
      nodeSelector: {example.com/disk: fast}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: scratch}
spec:
  selector: {matchLabels: {app: scratch}}
  template:
    metadata: {labels: {app: scratch}}
    spec:
      containers:
        - name: scratch
          image: example.com/scratch:1
          resources: {requests: {cpu: 500m, memory: 1Gi, ephemeral-storage: 200Gi}}
