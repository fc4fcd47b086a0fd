"""The program in which Piper runs. It imports nothing of this project's.

It reads a line of JSON for each request, and writes one for each answer.
"""

import base64
import hashlib
import json
import os
import signal
import sys
from pathlib import Path
from typing import Any

Message = dict[str, Any]


class Model:
    def __init__(self, file: str, threads: int) -> None:
        import onnxruntime
        from piper import PiperConfig, PiperVoice

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # A thread that spins while it waits takes time from the others on a busy computer.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        config = PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_bytes()))
        weights = Path(file).read_bytes()
        session = onnxruntime.InferenceSession(weights, options)
        # On Windows, its espeak-ng cannot open a path with an accent, as in a user's name.
        data = Path(PiperVoice.espeak_data_dir)
        os.chdir(data.parent)
        self._voice = PiperVoice(session, config, espeak_data_dir=Path(data.name))
        self.facts = {
            "checksum": hashlib.sha256(weights).hexdigest(),
            "rate": config.sample_rate,
            "language": config.espeak_voice.partition("-")[0],
        }

    def read(self, text: str, settings: Message) -> Message:
        from piper import SynthesisConfig

        chunks = self._voice.synthesize(text, SynthesisConfig(**settings))
        samples = b"".join(chunk.audio_float_array.astype("float32").tobytes() for chunk in chunks)
        return {"samples": base64.b64encode(samples).decode()}


def fetch(repository: str, file: str) -> Message:
    """A file that is already in Hugging Face's cache needs no network."""
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    cached = try_to_load_from_cache(repository, file)
    return {"path": cached if isinstance(cached, str) else hf_hub_download(repository, file)}


def serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it with no traceback.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # What a library prints must not pass for an answer.
    for line in sys.stdin:
        try:
            match json.loads(line):
                case {"fetch": file, "repository": repository}:
                    answer = fetch(repository, file)
                case {"open": file, "threads": threads}:
                    model = Model(file, threads)
                    answer = model.facts
                case {"read": text, "settings": settings}:
                    answer = model.read(text, settings)
        except Exception as error:  # The libraries' errors share no narrower base.
            answer = {"error": type(error).__name__, "detail": str(error)}
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    serve()
