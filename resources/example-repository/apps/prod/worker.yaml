apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: worker
  namespace: shop
spec:
  values:
    replicaCount: 6
