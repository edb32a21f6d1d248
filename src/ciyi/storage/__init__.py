"""Models on disk: a user's folder, the built-in one, and those of earlier formats."""

from ciyi.storage.folder import MANIFEST, check_replaceable, is_model, read_model, write_model

__all__ = ["MANIFEST", "check_replaceable", "is_model", "read_model", "write_model"]
