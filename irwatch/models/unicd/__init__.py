"""UniCD: joint correction and detection. docs/papers.md maps its equations to this code."""
