# Run: cutlist plan two-dumps-appended.yaml
# Expected: both Lists are read, as two appended JSON Lists are; `kubectl get … -o yaml >> dump.yaml` writes no ---.
apiVersion: v1
items:
- apiVersion: karpenter.sh/v1
  kind: NodePool
  metadata: {name: general}
  spec: {limits: {cpu: "100"}, template: {spec: {requirements: []}}}
kind: List
apiVersion: v1
items:
- apiVersion: v1
  kind: Pod
  metadata: {name: web}
  spec: {containers: [{name: web, image: web, resources: {requests: {cpu: "1", memory: 1Gi}}}]}
kind: List
