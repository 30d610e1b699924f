#!/usr/bin/env python3
"""Prints docs/reference.md: the public headers, without what is internal or an implementation."""

import re
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include" / "quench"
ORDER = """property options draw gen graph verdict case target meter label steer language custom function machine threads
describe allocation program sample run cxx cmocka gtest strategy annealing registry base""".split()
WITHOUT_A_PAGE = {"checks", "quench", "stand_ins"}
COMMENT = r"/\*.*?\*/"


def pieces(text):
    """Yields each comment, directive or declaration, and None for a blank line."""
    piece, depth = "", 0
    for line in text.splitlines():
        piece += line + "\n"
        code = re.sub(COMMENT + r"|'.'|\"(\\.|[^\"\\])*\"", "", piece, flags=re.S).strip()
        depth = code.count("{") - code.count("}")
        is_open = "/*" in code or line.endswith("\\")
        if not piece.strip():
            yield None
        elif is_open or (code and code[0] != "#" and (depth > 0 or code[-1] not in ";}")):
            continue
        else:
            yield piece.rstrip()
        piece = ""


def declared_name(piece):
    code = re.sub(COMMENT, "", piece, flags=re.S)
    code = re.sub(r"^template <[^\n]*?>\s", "", code)
    for pattern in (r"#define (\w+)", r"^(?:typedef )?(?:struct|enum|class) (\w+)[^(;]*\{", r"(qn_\w+)\)?\(", r"(\w+)[^\w]*$"):
        found = re.search(pattern, code)
        if found:
            return found[1]
    return "_"


def public_form(piece):
    """What a user needs of a declaration; nothing for an internal one."""
    name = declared_name(piece)
    if piece.startswith("#define"):
        head = re.match(r"#define \w+(\([^)]*\))?", piece)[0]
        is_constant = re.fullmatch(r"#define \w+ [-\d\"(][^\\]*", piece)
        return None if name.endswith("_") or not name.lower().startswith("qn_") else piece if is_constant else head
    if piece.startswith("#") or name.endswith("_") or not name.lower().startswith("qn_"):
        return None
    if re.match(r"(static )?inline |constexpr |template <[^\n]*(inline|struct|enable_if)|enum \{", piece):
        return None
    if piece.startswith("template"):
        piece = re.sub(r"\)\s*\{\n.*", ");", piece, count=1, flags=re.S).replace("(qn_run_machine)", "qn_run_machine")
    lines = [line for line in piece.splitlines() if not re.search(r"\w_;", line)]
    return re.sub(r"QN_API_ |\s+QN_PRINTF_\(.*?\)", "", "\n".join(lines))


def section(name):
    text = (HEADERS / f"{name}.h").read_text()
    text = re.sub(r"^QN_(BEGIN|END)_DECLS_$|^/\* (clang-format|NOLINT).*|^QN_DEFINE_\w+\(.*", "", text, flags=re.M)
    introduction, *rest = pieces(text)
    lines, comment, seen = [introduction], None, set()
    for piece in rest:
        is_comment = piece is not None and re.fullmatch(COMMENT, piece, flags=re.S)
        shown = None if piece is None or is_comment else public_form(piece)
        if piece is None and lines[-1]:
            lines.append("")
        is_its_wrapper = shown and shown.startswith("#") and f" {declared_name(shown)}(" in re.sub(COMMENT, "", "".join(lines), flags=re.S).replace("*", " ")
        if shown and shown not in seen and not is_its_wrapper:
            lines += [comment] * bool(comment) + [shown]
            seen.add(shown)
        comment = piece if is_comment else comment if piece and piece.startswith("#if") else None
    return f"## {name}.h\n\n```h\n" + "\n".join(lines).strip() + "\n```\n"


assert {path.stem for path in HEADERS.glob("*.h")} == set(ORDER) | WITHOUT_A_PAGE
print("# API reference\n")
print("This is made from the headers, by `tests/docs/reference.py`. `quench/quench.h` includes them all, but for")
print("`cxx.h`, `cmocka.h` and `gtest.h`. Names that end in `_` are internal.\n")
print(", ".join(f"[{name}.h](#{name}h)" for name in ORDER) + "\n")
print("\n".join(map(section, ORDER)), end="")
