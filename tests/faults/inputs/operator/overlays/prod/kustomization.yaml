# Run: cutlist plan overlays --render --max-monthly-cost 500
# Expected: a plan for each overlay (prod is $1,682, so exit 1), or an error that asks which one is meant.
resources: [../base]
replicas: [{name: web, count: 40}]
