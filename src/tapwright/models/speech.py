"""Speech to text with Whisper, on this machine. Only the model's weights are ever fetched."""

import importlib.util
import io
from collections.abc import Callable
from typing import Any

from tapwright.errors import UsageError

_RATE = 16_000


def check_installed() -> None:
    if importlib.util.find_spec("faster_whisper") is None:
        raise UsageError("Speech needs faster-whisper. Install Tapwright with the `voice` extra.")


def record(wait_for_the_end: Callable[[], object]) -> Any:
    import numpy

    blocks: list[Any] = []
    try:
        import sounddevice

        with sounddevice.InputStream(
            _RATE, channels=1, dtype="float32", callback=lambda block, *_: blocks.append(block.copy())
        ):
            wait_for_the_end()
    except Exception as error:  # PortAudio's own, or an OSError where it is missing
        raise UsageError(
            f"Cannot use the microphone ({error}). On Linux, install libportaudio2; or give --audio FILE."
        ) from None
    return numpy.concatenate(blocks).ravel() if blocks else numpy.zeros(_RATE, "float32")


def decode(recording: bytes, source: str) -> Any:
    from faster_whisper import decode_audio

    try:
        return decode_audio(io.BytesIO(recording), _RATE)
    except Exception as error:  # each of FFmpeg's failures has a class of its own
        raise UsageError(
            f"Cannot read {source} as sound: {getattr(error, 'strerror', error)}. Give a WAV, MP3, M4A or Ogg file."
        ) from None


def transcribe(sound: Any, model: str) -> str:
    from faster_whisper import WhisperModel

    try:
        whisper = WhisperModel(model, device="cpu", compute_type="int8")
    except Exception as error:  # from the hub, the network or the runtime
        raise UsageError(
            f"Cannot load the speech model {model!r}: {str(error).partition(chr(10))[0][:200]} It is fetched from "
            "Hugging Face on first use. Or set TAPWRIGHT_VOICE_MODEL to a folder that holds one."
        ) from None
    segments, _ = whisper.transcribe(sound, vad_filter=True)  # without the filter, it makes up words in silence
    if text := " ".join(segment.text.strip() for segment in segments).strip():
        return text
    raise UsageError("No speech was heard. Check the microphone, or the file.")
