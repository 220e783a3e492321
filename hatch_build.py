"""Puts the templates, the static files and the compiled translations inside the wheel's `dunkel`."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class IncludeAssets(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        root = Path(self.root)
        self._scratch = tempfile.TemporaryDirectory()
        if version == "editable":
            return  # It runs from the checkout.
        compile_catalog = runpy.run_path(str(root / "dunkel/translations.py"))["compile_catalog"]
        for source in root.glob("locale/*/LC_MESSAGES/*.po"):
            name = source.relative_to(root).with_suffix(".mo")
            compiled = Path(self._scratch.name, name)
            compile_catalog(source, compiled)
            build_data["force_include"][str(compiled)] = f"dunkel/{name.as_posix()}"
        for folder in ("templates", "static"):
            build_data["force_include"][str(root / folder)] = f"dunkel/{folder}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
