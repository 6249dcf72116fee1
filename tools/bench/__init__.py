"""`make bench`: the speed targets of docs/speed.md, measured."""
