"""What is kept of an alert: its video, its review, and what the site learns from them."""
