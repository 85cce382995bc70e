replicaCount: 1
memory: 4Gi
