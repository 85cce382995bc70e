# Run: cutlist plan cronjob-whole-month.yaml
# Expected: about $25: one run a week, ended after at most an hour, is 4.3 hours a month at $5.67.
# Source: Kubernetes, "Jobs": activeDeadlineSeconds bounds the whole Job, retries included. So $25 is an upper bound, but for the time that the empty node takes to go.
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
apiVersion: batch/v1
kind: CronJob
metadata: {name: weekly}
spec:
  schedule: "0 3 * * 0"
  jobTemplate:
    spec:
      activeDeadlineSeconds: 3600
      template:
        spec:
          restartPolicy: Never
          tolerations: [{key: nvidia.com/gpu, operator: Exists}]
          containers:
            - name: train
              image: train:1
              resources: {requests: {cpu: 2, memory: 8Gi}, limits: {nvidia.com/gpu: 4}}
