"""Tells a guard who is not watching: what raises an alert, its store, and its delivery."""
