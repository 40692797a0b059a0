"""The gRPC front end. It keeps no state, so any number can serve one cluster."""
