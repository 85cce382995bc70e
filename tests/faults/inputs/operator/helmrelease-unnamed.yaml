# Run: cutlist plan helmrelease-unnamed.yaml --max-monthly-cost 100
# Expected: the HelmRelease (40 pods) is named as left out, first, and the gate does not pass. Dashboards, alerts and sources run no pods and need no warning.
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
---
{apiVersion: notification.toolkit.fluxcd.io/v1beta3, kind: Alert, metadata: {name: a}}
---
{apiVersion: notification.toolkit.fluxcd.io/v1beta3, kind: Provider, metadata: {name: a}}
---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: GitRepository, metadata: {name: a}}
---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: HelmRepository, metadata: {name: a}}
---
{apiVersion: source.toolkit.fluxcd.io/v1, kind: OCIRepository, metadata: {name: a}}
---
{apiVersion: grafana.integreatly.org/v1beta1, kind: GrafanaDashboard, metadata: {name: a}}
---
{apiVersion: grafana.integreatly.org/v1beta1, kind: GrafanaFolder, metadata: {name: a}}
---
{apiVersion: operator.victoriametrics.com/v1beta1, kind: VMRule, metadata: {name: a}}
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata: {name: shop}
spec:
  interval: 10m
  chart: {spec: {chart: shop, sourceRef: {kind: HelmRepository, name: a}}}
  values: {replicaCount: 40, resources: {requests: {cpu: 1, memory: 2Gi}}}
