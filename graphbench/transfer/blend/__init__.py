"""`transfer=blend`: several views of the target, weighed by a mixer and by held-out labels."""
