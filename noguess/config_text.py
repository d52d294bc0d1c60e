"""Every setting, as a config file has it."""

from .calls.call import Call
from .calls.public import Reads, public_call
from .calls.results import ConfigText
from .configuration.text import config_text


@public_call(None, Reads.NOTHING, lacks=["format", "jobs", "seed", "columns", "budget", "plays"])
def config(call: Call) -> ConfigText:
    """Return every setting with a comment, and with its default or the value in `config`."""
    text = config_text(call.config)
    with call.output.sink() as sink:
        sink.write(text)
    return ConfigText(call.messages, text, call.config, call.output.inputs)
