"""onnxruntime, imported so that it sends nothing anywhere."""

import os
from types import ModuleType


def runtime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when the runtime is imported
    import onnxruntime

    module: ModuleType = onnxruntime
    return module
