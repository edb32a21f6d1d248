"""Distil the fast encoder from the base one."""
