"""Sockets: what pupils send, and what is pushed to them and to their teacher."""
