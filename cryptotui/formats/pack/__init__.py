"""The pack format, which docs/formats.md describes."""
