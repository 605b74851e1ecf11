"""The Combat screen and the side panel's outlook. `opening` loads the screen on demand."""
