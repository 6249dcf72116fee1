"""The China War: three wars that China might have fought in the 1980s, in weekly turns."""
