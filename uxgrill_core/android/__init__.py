"""What can be read off an Android hierarchy before any check judges it."""
