"""Coding agents, seen through the hooks that each one publishes."""
