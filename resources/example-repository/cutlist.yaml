apiVersion: cutlist/v1
kind: Scenario
metadata:
  name: shop
spec:
  region: us-east-1
