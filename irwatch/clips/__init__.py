"""Event clips: keeping the video around an alert, and putting it together again."""
