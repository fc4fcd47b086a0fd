"""The page and its API, given a source of frames and a sink for intents."""
