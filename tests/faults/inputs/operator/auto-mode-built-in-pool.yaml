# Run: cutlist plan auto-mode-built-in-pool.yaml --starter-pool
# Expected: 2 pods on Auto Mode's built-in pool general-purpose (on-demand; c, m and r from generation 5; amd64), which is never in Git.
apiVersion: apps/v1
kind: Deployment
metadata: {name: web}
spec:
  replicas: 2
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      nodeSelector: {karpenter.sh/nodepool: general-purpose}
      containers:
        - name: app
          image: app:1
          resources: {requests: {cpu: 1, memory: 2Gi}}
