# A Ray cluster with autoscaling GPU workers, and irwatch beside its head. See docs/deploy.md.
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: irwatch-data}
spec:
  accessModes: [ReadWriteOnce]
  resources: {requests: {storage: 50Gi}}
---
apiVersion: ray.io/v1
kind: RayCluster
metadata: {name: irwatch}
spec:
  rayVersion: "2.61.0"
  enableInTreeAutoscaling: true
  autoscalerOptions:
    idleTimeoutSeconds: 600
    env: &ray-environment
      - {name: RAY_AUTH_MODE, value: token}
      - {name: RAY_AUTH_TOKEN, valueFrom: {secretKeyRef: {name: irwatch, key: ray.token}}}
      - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
      - {name: RAY_USAGE_STATS_REPORT_URL, value: "http://127.0.0.1:9/"}
      - {name: RAY_DEFAULT_PYTHON_VERSION_MATCH_LEVEL, value: minor}
      - {name: RAY_worker_niceness, value: "0"}
  headGroupSpec:
    rayStartParams: {num-cpus: "0", port: "6379"}
    template:
      metadata:
        labels: {app: irwatch-head}
      spec:
        # The supervisor finds Ray's raylet in the list of processes.
        shareProcessNamespace: true
        securityContext: {fsGroup: 1000}
        containers:
          - name: ray-head
            image: irwatch:cpu
            env: *ray-environment
            resources: {limits: {cpu: "2", memory: 4Gi}}
            volumeMounts: [{name: ray-sockets, mountPath: /tmp/ray}]
          - name: irwatch
            image: irwatch:cpu
            args:
              [serve, --data-dir, /data/irwatch, --host, 0.0.0.0, --http-port, "8081", --credentials,
               /credentials, --cluster-ip, $(POD_IP), --ray-address, "$(POD_IP):6379"]
            env: [{name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}]
            ports: [{name: grpc, containerPort: 50051}, {name: console, containerPort: 8081}]
            livenessProbe: {httpGet: {path: /healthz, port: 8081}, initialDelaySeconds: 120}
            resources: {limits: {cpu: "2", memory: 4Gi}}
            volumeMounts:
              # The supervisor reaches Ray through the head's sockets.
              - {name: ray-sockets, mountPath: /tmp/ray}
              - {name: data, mountPath: /data}
              - {name: credentials, mountPath: /credentials, readOnly: true}
        volumes:
          - {name: ray-sockets, emptyDir: {}}
          - {name: data, persistentVolumeClaim: {claimName: irwatch-data}}
          - {name: credentials, secret: {secretName: irwatch}}
  workerGroupSpecs:
    - groupName: gpu
      replicas: 1
      minReplicas: 1
      maxReplicas: 8
      rayStartParams: {}
      template:
        spec:
          containers:
            - name: ray-worker
              image: irwatch:cuda
              env: *ray-environment
              resources: {limits: {cpu: "16", memory: 32Gi, nvidia.com/gpu: 1}}
              volumeMounts: [{name: certificates, mountPath: /credentials, readOnly: true}]
          volumes:
            # For Redis's TLS. The workers get none of the tokens.
            - name: certificates
              secret:
                secretName: irwatch
                items:
                  - {key: ca.pem, path: ca.pem}
                  - {key: server.pem, path: server.pem}
                  - {key: server.key, path: server.key}
---
apiVersion: v1
kind: Service
metadata: {name: irwatch-api}
spec:
  selector: {app: irwatch-head}
  # The console's port also has /metrics.
  ports: [{name: grpc, port: 50051}, {name: console, port: 8081}]
