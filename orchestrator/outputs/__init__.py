"""Sends alerts to other systems."""
