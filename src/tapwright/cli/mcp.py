"""The `mcp` command."""

from tapwright.cli import options
from tapwright.cli.terminal import Terminal


def mcp(
    device: options.Device = None,
    allow: options.Allow = None,
    fast: options.Fast = None,
    tree: options.Tree = None,
    show: options.Show = None,
    profile: options.Profile = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    local_only: options.LocalOnly = None,
) -> None:
    """Give the phone to another agent, over MCP on standard input and output."""
    terminal = Terminal()
    phone = {"device": device, "allow": allow or None, "fast": fast, "tree": tree, "show": show, "profile": profile}
    settings, home = terminal.settings(**phone, model=model, base_url=base_url, local_only=local_only)
    with terminal.errors():
        terminal.require("mcp", "mcp")
        from tapwright.mcp import serve

        serve(settings, home)
