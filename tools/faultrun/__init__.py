"""The parts of tools/faults.py."""
