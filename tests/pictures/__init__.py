"""The pictures in the README and docs/playing/, taken from the running product: `make picture`."""
