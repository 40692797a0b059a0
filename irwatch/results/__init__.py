"""Results: how they are built, and their forms as JSON and as exports."""
