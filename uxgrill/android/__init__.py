"""What an Android driver builds on: sessions, view hierarchies and the replay of recipes."""
