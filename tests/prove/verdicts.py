"""Each file's statements end as its name says, also when they are turned around."""
import re
import sys

from running import HERE, check, overrides

STATEMENT = re.compile(r"^(claim|refute|theorem|counterexample) ", re.MULTILINE)
OPPOSITE = {"claim": "refute", "refute": "claim", "theorem": "counterexample", "counterexample": "theorem"}
problems = []


def expect(name, text, is_right, **how):
    results = check(text, **how)
    if len(results) != len(STATEMENT.findall(text)):
        problems.append(f"{name}: only {len(results)} statements were run")
    problems.extend(f"{name}: {result}"[:600] for result in results if not is_right(result))
    return results


def turned(text):
    return STATEMENT.sub(lambda word: OPPOSITE[word[1]] + " ", text)


def claims(result):
    return result["kind"] in ("claim", "theorem")


def error_status(result):
    return result.get("error", {}).get("status")


def is_shown(result):
    """A counterexample, pasted in place of the parameters, does what was reported."""
    if "instance" not in result or result["kind"] != "claim":
        return True
    values = dict(line.split(" = ", 1) for line in result["instance"].splitlines())
    (again,) = check(f'import "common.emc"\nclaim {result["text"]}', *overrides(values))
    return (again["status"], error_status(again)) == (result["status"], error_status(result)) and (
        "admissible" not in again.get("error", {}).get("message", ""))


def read(name):
    return (HERE / f"{name}.emc").read_text()


for name in "true", "texts":
    expect(name, read(name), lambda r: r["status"] == "pass" and r["proved"] == claims(r))
    expect(name + ", turned", turned(read(name)), lambda r: r["status"] == "fail" and not r["proved"])
expect("false", read("false"), lambda r: r["status"] == "fail" and is_shown(r))
expect("false, turned", turned(read("false")), lambda r: r["status"] == "pass" and not r["proved"])
expect("undefined", read("undefined"), lambda r: error_status(r) == 2 and is_shown(r))
for text in read("open"), turned(read("open")):
    expect("open", text, lambda r: error_status(r) == 3 and r["error"]["message"].startswith("undecided"))

# Without Z3 some of it is undecided, and nothing else changes.
for name, status in ("true", "pass"), ("false", "fail"):
    results = expect(name + ", without Z3", read(name), path="/nowhere",
                     is_right=lambda r: r["status"] == status or "not installed" in r["error"].get("hint", ""))
    if not 0 < sum(r["status"] == "error" for r in results) < len(results) / 8:
        problems.append(f"{name}: Z3 is needed for none of it, or for too much")

print("\n".join(problems))
sys.exit(bool(problems))
