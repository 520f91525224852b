"""Leaves numba out where it has no wheel and no marker can say so. It runs on the machine that installs."""

import sysconfig
from typing import Any

from hatchling.metadata.plugin.interface import MetadataHookInterface
from packaging import tags


def numba_has_no_wheel() -> bool:
    """On Linux without glibc, such as Alpine, and for 32-bit Python on Windows."""
    system = sysconfig.get_platform()
    is_musl = system.startswith("linux") and not any(tag.startswith("manylinux") for tag in tags.platform_tags())
    return is_musl or system == "win32"


class Dependencies(MetadataHookInterface):
    def update(self, metadata: dict[str, Any]) -> None:
        if numba_has_no_wheel():
            metadata["dependencies"] = [each for each in metadata["dependencies"] if not each.startswith("numba")]
