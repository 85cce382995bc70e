resources:
  - ../base
replicas:
  - name: web
    count: 24
patches:
  - path: worker.yaml
