"""Compile lexicons and labelled sentences into a model, or into changes to one."""

from ciyi.training.adapting import adapt_model
from ciyi.training.fitting import TrainedModel, train_model

__all__ = ["TrainedModel", "adapt_model", "train_model"]
