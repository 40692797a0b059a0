"""Each stage's thin wrapping of the library. A worker imports only its own."""
