"""Enough of sh to split a command line. What a real shell would expand or redirect is an error, but for a path's *."""

import re

_PIECE = re.compile(
    r"""(\s+)|(;|&&|(?<= )&(?= ))|'([^']*)'|"((?:[^"\\$`]|\\.)*)"|\\(.)|(\$\?)|([^\s;'"\\$`&|<>()*?#]+|(?<=[/.])\*)""",
    re.DOTALL,
)


def split_commands(line: str) -> list[list[str]]:
    commands: list[list[str]] = [[]]
    position = 0
    is_in_word = False
    while position < len(line):
        piece = _PIECE.match(line, position)
        if piece is None:
            raise ValueError(f"syntax error: unexpected '{line[position]}'")
        space, separator, single, double, escaped, status, plain = piece.groups()
        if separator or (space and "\n" in space):
            commands.append([])
        elif not space:
            quoted = double and re.sub(r'\\(["\\$`])', r"\1", double)
            text = single or quoted or escaped or (status and "0") or plain or ""
            if is_in_word:
                commands[-1][-1] += text
            else:
                commands[-1].append(text)
        position = piece.end()
        is_in_word = not (space or separator)
    return [command for command in commands if command]
