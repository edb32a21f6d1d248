"""Scripts that make what the package ships. Run them from a clone: python -m tools.NAME"""
