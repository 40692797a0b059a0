"""The site file, and the folder of credentials."""
