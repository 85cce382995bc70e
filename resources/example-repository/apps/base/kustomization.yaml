namespace: shop
resources:
  - web.yaml
  - worker.yaml
