# A head and up to 8 GPU workers on AWS, for `ray up ray_cluster.yaml`. See docs/deploy.md.
cluster_name: irwatch
max_workers: 8
idle_timeout_minutes: 10

provider:
  type: aws
  region: eu-west-1

auth:
  ssh_user: ubuntu

head_node_type: head
available_node_types:
  head:
    # With no CPUs declared it runs no cameras: only the API, the history and the supervisor.
    resources: {CPU: 0}
    node_config:
      InstanceType: m7i.xlarge
      # Ubuntu with Python 3.11 or later and, for the workers, NVIDIA's driver.
      ImageId: ami-replace-me
      BlockDeviceMappings: [{DeviceName: /dev/sda1, Ebs: {VolumeSize: 200}}]
  gpu:
    min_workers: 1
    max_workers: 8
    resources: {CPU: 16, GPU: 1}
    node_config:
      InstanceType: g6.4xlarge
      ImageId: ami-replace-me
      # PyTorch's CUDA build alone takes 6 GB.
      BlockDeviceMappings: [{DeviceName: /dev/sda1, Ebs: {VolumeSize: 60}}]

file_mounts:
  ~/irwatch-dist: ./dist
  ~/irwatch-credentials: ./credentials

setup_commands:
  - sudo apt-get update && sudo apt-get install -y redis-server python3-venv
  - sudo systemctl disable --now redis-server
  # The newest wheel, even if one of its version is installed.
  - >-
    WHEEL=$(ls -v ~/irwatch-dist/irwatch-*.whl | tail -n 1) && python3 -m venv ~/irwatch &&
    ~/irwatch/bin/pip install "$WHEEL" 'ray[default]' boto3 &&
    ~/irwatch/bin/pip install --force-reinstall --no-deps "$WHEEL"
  - grep -q irwatch/bin ~/.bashrc || echo 'export PATH=~/irwatch/bin:$PATH' >> ~/.bashrc

head_start_ray_commands:
  # What an earlier `ray up` has started.
  - >-
    if pkill -x -F ~/irwatch.pid irwatch 2> /dev/null;
    then timeout 60 tail --pid "$(cat ~/irwatch.pid)" -f /dev/null; fi; ray stop
  - >-
    RAY_AUTH_MODE=token RAY_AUTH_TOKEN=$(cat ~/irwatch-credentials/ray.token)
    RAY_USAGE_STATS_ENABLED=0 RAY_USAGE_STATS_REPORT_URL=http://127.0.0.1:9/
    ray start --head --port=6380 --num-cpus=0 --include-dashboard=false
    --node-ip-address=$(hostname -I | cut -d' ' -f1)
    --autoscaling-config=$HOME/ray_bootstrap_config.yaml
  - >-
    IP=$(hostname -I | cut -d' ' -f1);
    setsid sh -c 'echo $$ > ~/irwatch.pid; exec "$@"' sh
    irwatch serve --host 0.0.0.0 --credentials ~/irwatch-credentials
    --cluster-ip $IP --ray-address $IP:6380 >> ~/irwatch.log 2>&1 < /dev/null &

worker_start_ray_commands:
  - ray stop
  - >-
    RAY_AUTH_MODE=token RAY_AUTH_TOKEN=$(cat ~/irwatch-credentials/ray.token) RAY_worker_niceness=0
    RAY_DEFAULT_PYTHON_VERSION_MATCH_LEVEL=minor
    ray start --address=$RAY_HEAD_IP:6380 --node-ip-address=$(hostname -I | cut -d' ' -f1)
