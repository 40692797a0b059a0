# From the repository's root:
#   docker build -f deploy/Dockerfile -t irwatch:cpu .
#   docker build -f deploy/Dockerfile -t irwatch:cuda --build-arg TORCH=cu130 .
FROM python:3.11-slim-bookworm

# PyTorch's CUDA wheels bring their own libraries; the host's runtime brings the driver and NVDEC.
ARG TORCH=cpu
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility,video

# KubeRay's probes call wget.
RUN apt-get update \
    && apt-get install -y --no-install-recommends redis-server wget \
    && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY constraints.txt .
RUN pip install --no-cache-dir --index-url "https://download.pytorch.org/whl/${TORCH}" "$(grep '^torch==' constraints.txt)"
COPY pyproject.toml README.md LICENSE ./
COPY proto proto
COPY irwatch irwatch
COPY workers workers
COPY orchestrator orchestrator
# Ray's extras are for KubeRay's autoscaler and probes.
RUN pip install --no-cache-dir --constraint constraints.txt . 'ray[default]' \
    && useradd --create-home --uid 1000 irwatch \
    && install --directory --owner irwatch --mode 700 /data

USER 1000
WORKDIR /data
EXPOSE 50051 8080
ENTRYPOINT ["irwatch"]
CMD ["serve", "--data-dir", "/data", "--host", "0.0.0.0", "--credentials", "/credentials", "--http-port", "8080"]
