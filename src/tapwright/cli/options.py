"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

Device = Annotated[
    str | None,
    Option(metavar="NAME", help="An adb serial, `practice`, `browser:URL` or `companion`. By default, the only phone."),
]
App = Annotated[str | None, Option(metavar="NAME", help="The app's label or package. The run stays inside it.")]
OnlyApp = Annotated[str | None, Option(metavar="NAME", help="Only this app's.")]
Allow = Annotated[
    list[str] | None, Option(metavar="pay,send,delete", help="Consent in advance. Otherwise it asks, or stops.")
]
Fast = Annotated[
    bool | None,
    Option(
        help="Try Tapwright's own driver even if it failed before, or keep to Android's stock commands.",
        show_default=False,
    ),
]
Tree = Annotated[
    bool | None,
    Option(
        " /--no-tree", help="Work from pixels alone, for an app whose tree is empty or misleading.", show_default=False
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object. Progress goes to standard error.")]
MaxSteps = Annotated[int | None, Option(metavar="N", min=1, help="Stop after this many steps.")]
MaxCalls = Annotated[int | None, Option(metavar="N", help="Stop after this many model calls.")]
MaxTokens = Annotated[int | None, Option(metavar="N", help="Stop once this many tokens are spent.")]
MaxCost = Annotated[float | None, Option(metavar="DOLLARS", help="Stop once this much is spent.")]
Model = Annotated[
    str | None, Option(metavar="PROVIDER/NAME", help="For what no skill covers. `manual` lets you answer for it.")
]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="The model's server. With openai/NAME, any compatible one.")]
Vision = Annotated[
    bool | None, Option(help="Always send a picture, or never. By default, only where needed.", show_default=False)
]
Choose = Annotated[
    bool | None, Option(help="Have the model pick among proposed moves. It suits a small one.", show_default=False)
]
LocalOnly = Annotated[
    bool | None, Option("--local-only", help="Refuse a model that is not on this machine.", show_default=False)
]
Voice = Annotated[bool, Option("--voice", help="Say it into the microphone.")]
Audio = Annotated[Path | None, Option(metavar="FILE", help="Take it from a recording.")]
Yes = Annotated[bool, Option("--yes", help="Act on what was heard without asking.")]
Overwrite = Annotated[bool, Option("--overwrite", help="Let --csv replace a file that exists.")]
Show = Annotated[bool | None, Option("--show", help="Give a browser device a window.", show_default=False)]
Profile = Annotated[str | None, Option(metavar="NAME", help="Keep a browser device's logins under this name.")]
Screenshots = Annotated[
    bool | None, Option(help="Keep a picture of each screen, for `tapwright report`.", show_default=False)
]
