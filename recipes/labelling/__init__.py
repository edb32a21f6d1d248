"""Drawing real text for model labellers, and keeping their labels."""
