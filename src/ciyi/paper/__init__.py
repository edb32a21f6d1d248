"""The CNN of Zhang, Zhao and Gao (2019) and its three baselines. See docs/paper.md."""
