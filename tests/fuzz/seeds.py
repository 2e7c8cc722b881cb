"""Writes each fuzz target's first inputs into ./corpus/TARGET, from the tests and the manual."""

import codecs
import hashlib
import json
import re
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
STRING = rb'"((?:[^"\\\n]|\\.)*)"'
MARKET, DRN = b"%%MatrixMarket matrix ", b"@type: DTMC\n@nr_states\n2\n@model\n"
# What a target supplies by itself is cut from a seed, with all before it.
OPENINGS = {
    "brackets": rb"\[",
    "drn": rb"@type: DTMC\n",
    "edges": rb"(?i)from.*\n",
    "json": rb'\{"',
    "npy": rb"NUMPY",
    "tabular": rb"\\begin\{tabular\}",
    "latex": rb"\\begin\{\w+\}",
    "market": MARKET,
    "rates": rb"@type: CTMC\n",
    "r_vector": rb"\[1\] ",
    "table": rb"",
    "tra": rb"\A(?=(#.*\n)*(dtmc|\d+ \d+\n))",
}


def contents(*patterns: str) -> list[bytes]:
    return [p.read_bytes() for pattern in patterns for p in ROOT.glob(pattern) if p.is_file()]


def strings(*patterns: str) -> list[bytes]:
    """The string literals of C files, with neighbours joined."""
    source = b"\n".join(contents(*patterns))
    for macro, text in ((rb"MM", MARKET), (rb"DRN", DRN.replace(b"\n", rb"\n"))):
        source = source.replace(b"{" + macro + b' "', b'{"' + text)
    source = re.sub(rb'(?<!\\)"\s+"', b"", source)
    source = source.replace(b"\\\\u", b"\\x5cu")
    source = re.sub(rb"\\u([0-9a-fA-F]{4})", lambda code: chr(int(code[1], 16)).encode(), source)
    return [codecs.escape_decode(text)[0] for text in re.findall(STRING, source)]


def write(target: str, seeds: list[bytes]) -> None:
    folder = Path("corpus", target)
    folder.mkdir(parents=True, exist_ok=True)
    for seed in seeds + contents(f"tests/fuzz/inputs/{target}/*"):
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)


def main() -> None:
    data = strings("tests/formats/*.c", "tests/regress/*.c") + contents("tests/formats/files/*")
    for target, opening in OPENINGS.items():
        found = [re.search(opening, text) for text in data]
        write(target, [b"0" + match.string[match.end() :] for match in found if match])
    write("draws", [b"0" + text for text in data])
    write("paths", [b"0" + text for text in strings("tests/formats/paths.c")])
    write("bif", [b"0" + text for text in data if b"discrete" in text])
    write("labels", data)

    examples = re.findall(rb"(?m)^    ([^#].*)", contents("doc/functions.md")[0])
    programs = examples + strings("tests/lang/*.c", "tests/builtins/*.c", "tests/*/language.c")
    write("protocol", [json.dumps({"evaluate": text.decode()}).encode() for text in examples])
    write("parser", programs + contents("cases/**/*.emc"))
    write("evaluator", programs + [text for text in contents("cases/**/*.emc") if len(text) < 800])


main()
