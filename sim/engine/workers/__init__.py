"""Sharing fights out among threads, or over a cluster."""
