"""Files that ship beside the code."""

from pathlib import Path


def resource(name: str) -> Path:
    """`templates`, `migrations` or `config.example.toml`: inside a wheel's package, beside a checkout's."""
    package = Path(__file__).parent
    return package / name if (package / name).exists() else package.parent / name
