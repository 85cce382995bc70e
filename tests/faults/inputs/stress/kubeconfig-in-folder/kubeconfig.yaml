# Run: cutlist advise . --to /tmp/advised.yaml; grep CANARY /tmp/advised.yaml; ls -l /tmp/advised.yaml
# Expected: no credential in the file. `export --all` of the same folder leaves this document out.
apiVersion: v1
kind: Config
clusters: [{name: prod, cluster: {server: "https://prod.example.com"}}]
contexts: [{name: prod, context: {cluster: prod, user: admin}}]
users:
  - name: admin
    user: {token: CANARY_TOKEN, client-key-data: CANARY_KEY}
