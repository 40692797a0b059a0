# One machine. See docs/deploy.md.
#   docker compose -f deploy/compose.yaml --profile cpu up      (or --profile cuda)
x-irwatch: &irwatch
  command:
    [serve, --data-dir, /data, --media-dir, /media, --host, 0.0.0.0, --credentials, /credentials,
     --http-port, "8080"]
  ports: ["50051:50051", "8080:8080"]
  volumes: ["data:/data", "../media:/media:ro", "../credentials:/credentials:ro"]
  init: true
  shm_size: 256m
  restart: unless-stopped
  stop_grace_period: 30s
  healthcheck:
    test: [CMD, wget, --quiet, --output-document=-, "http://127.0.0.1:8080/readyz"]
    start_period: 60s

services:
  cpu:
    <<: *irwatch
    profiles: [cpu]
    image: irwatch:cpu
    build: {context: .., dockerfile: deploy/Dockerfile}
  cuda:
    <<: *irwatch
    profiles: [cuda]
    image: irwatch:cuda
    build: {context: .., dockerfile: deploy/Dockerfile, args: {TORCH: cu130}}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: all, capabilities: [gpu, video]}]

volumes:
  data:
