#!/bin/sh
# Lists a camera's stored tracks with grpcurl, which learns the API from the server.
# Usage: query.sh [HOST:PORT]
# With credentials, replace -plaintext with: -cacert ca.pem -H "authorization: Bearer $TOKEN"
exec grpcurl -plaintext -d '{"filter": {"camera_ids": ["lab"], "min_score": 0.5}}' \
  "${1:-127.0.0.1:50051}" irwatch.v1.IrwatchService/QueryTracks
