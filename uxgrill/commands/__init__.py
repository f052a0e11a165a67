"""The Python call behind each command, under the command's name."""
