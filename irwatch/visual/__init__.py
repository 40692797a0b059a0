"""Pictures for people: previews, rendered video and plots."""
