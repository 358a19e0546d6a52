#!/usr/bin/python3
"""Prints the template of every message in the sources. xgettext cannot read Swift's interpolations."""

import re
from pathlib import Path
from typing import Iterator

SOURCES: Path = Path(__file__).resolve().parents[2] / "Sources"
CALL: re.Pattern[str] = re.compile(r'\btr\(')


def literal(text: str, start: int) -> tuple[str, int]:
    """The string literal at `start`, with `{0}` for its first interpolation, and where it ends."""
    message, index, count = "", start + 1, 0
    while text[index] != '"':
        if text.startswith("\\(", index):
            _, index = arguments(text, index + 2)
            message, count = message + f"{{{count}}}", count + 1
        else:
            length = 2 if text[index] == "\\" else 1
            message, index = message + text[index:index + length], index + length
    return message, index + 1


def arguments(text: str, index: int) -> tuple[list[str], int]:
    """The literals that stand directly inside a pair of brackets, and where it ends."""
    found: list[str] = []
    while text[index] != ")":
        if text[index] == '"':
            message, index = literal(text, index)
            found.append(message)
        else:
            index = arguments(text, index + 1)[1] if text[index] == "(" else index + 1
    return found, index + 1


def messages(text: str) -> Iterator[tuple[str, ...]]:
    """One text, or a singular and a plural."""
    for call in CALL.finditer(text):
        if forms := arguments(text, call.end())[0]:
            is_counted = not text[call.end():].lstrip().startswith('"')
            yield (forms[0], forms[-1]) if is_counted else (forms[0],)


def main() -> None:
    places: dict[tuple[str, ...], set[str]] = {}
    for path in sorted(SOURCES.rglob("*.swift")):
        for forms in messages(path.read_text()):
            places.setdefault(forms, set()).add(path.name)
    print('msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"')
    for forms, names in places.items():
        print(f"\n#: {' '.join(sorted(names))}")
        if "{" in forms[-1]:
            print("#, python-brace-format")
        print(f'msgid "{forms[0]}"')
        print(f'msgid_plural "{forms[1]}"\nmsgstr[0] ""\nmsgstr[1] ""' if forms[1:] else 'msgstr ""')


if __name__ == "__main__":
    main()
