from tests.webui.conftest import device, gm

__all__ = ["device", "gm"]
