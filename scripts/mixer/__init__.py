"""Makes the mixer of `transfer=blend`. It reads no data set."""
