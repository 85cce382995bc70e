# Run: cutlist plan terraform-pool.tf
# Expected: $140.16 from the two manifests in it, or an error that says Terraform is not read.
resource "kubectl_manifest" "pool" {
  yaml_body = <<-YAML
    apiVersion: karpenter.sh/v1
    kind: NodePool
    metadata: {name: default}
    spec:
      limits: {cpu: 1000}
      template:
        spec:
          nodeClassRef: {group: karpenter.k8s.aws, kind: EC2NodeClass, name: default}
          requirements:
            - {key: karpenter.k8s.aws/instance-family, operator: In, values: [m6i]}
            - {key: karpenter.sh/capacity-type, operator: In, values: [on-demand]}
  YAML
}

resource "kubectl_manifest" "web" {
  yaml_body = <<-YAML
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      replicas: 2
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          containers:
            - name: app
              image: app:1
              resources: {requests: {cpu: 1, memory: 2Gi}}
  YAML
}
