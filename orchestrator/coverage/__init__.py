"""When each camera was really watched, and why it was not."""
