"""What an operator says about a camera, and the alerts that its tracks raise."""
