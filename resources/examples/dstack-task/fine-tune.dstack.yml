type: task
name: fine-tune
nodes: 2
image: example.com/trainer:1.0
commands:
  - torchrun --nproc-per-node=$DSTACK_GPUS_PER_NODE train.py
resources:
  gpu: L40S,A100:40GB..:4..8 # the lower bound of each range is what the pod requests
  cpu: 16..
  memory: 128GB..
  disk: 200GB..
  shm_size: 16GB
