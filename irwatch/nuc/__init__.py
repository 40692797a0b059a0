"""Non-uniformity correction (NUC): removes what the sensor adds to the scene."""
