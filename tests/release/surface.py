"""Describes the public surface as plain data. `python -m tests.release.surface` prints it, to pin a new release."""

import asyncio
import dataclasses
import inspect
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import typer.main

import tapwright
from tapwright.cli import app


def commands():
    """For each command, its flags and its arguments in order."""
    described = {}
    for name, command in typer.main.get_command(app).commands.items():
        options = [parameter for parameter in command.params if parameter.param_type_name == "option"]
        arguments = [parameter for parameter in command.params if parameter not in options]
        described[name] = {
            "switches": sorted(flag for o in options if o.is_flag for flag in (*o.opts, *o.secondary_opts)),
            "options": sorted(flag for o in options if not o.is_flag for flag in o.opts),
            "arguments": len(arguments),
            "required": sum(parameter.required for parameter in command.params),
        }
    return described


def calls():
    """For each public call, its parameters in order, as `name`, `name=default` or `*, name`."""
    methods = {name: member for name, member in vars(tapwright.Phone).items() if not name.startswith("_")}
    public = {"connect": tapwright.connect, "read_screen": tapwright.read_screen, **methods}
    return {name: [_parameter(p) for p in inspect.signature(call).parameters.values()] for name, call in public.items()}


def _parameter(parameter):
    default = "" if parameter.default is parameter.empty else f"={parameter.default!r}"
    return f"{parameter.kind.name.lower()} {parameter.name}{default}"


def mcp_tools():
    from mcp import Client, StdioServerParameters

    async def listed():
        arguments = ["-m", "tapwright", "mcp", "--device", "practice"]
        async with Client(
            StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
        ) as client:
            return (await client.list_tools()).tools

    with ThreadPoolExecutor() as thread:  # Playwright may be holding this thread's event loop
        tools = thread.submit(asyncio.run, listed()).result(60)
    return {
        tool.name: {
            "arguments": sorted(tool.input_schema["properties"]),
            "required": sorted(tool.input_schema.get("required", [])),
        }
        for tool in tools
    }


if __name__ == "__main__":
    surface = {
        "names": tapwright.__all__,
        "result": [field.name for field in dataclasses.fields(tapwright.Result)],
        "calls": calls(),
        "commands": commands(),
        "mcp": mcp_tools(),
    }
    print(json.dumps(surface, indent=1))
