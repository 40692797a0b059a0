"""What exists once in a service: it consumes the results, and answers the front ends."""
