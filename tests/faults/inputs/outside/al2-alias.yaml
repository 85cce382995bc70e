# Run: cutlist export al2-alias.yaml
# Expected: a warning, or a blank to fill. Karpenter resolves no AL2 alias on EKS 1.33 and later.
apiVersion: karpenter.sh/v1alpha5
kind: Provisioner
metadata: {name: default}
spec: {providerRef: {name: default}}
---
apiVersion: karpenter.k8s.aws/v1alpha1
kind: AWSNodeTemplate
metadata: {name: default}
spec: {instanceProfile: node, subnetSelector: {cluster: demo}, securityGroupSelector: {cluster: demo}}
