# exactmc serve, line by line. The packages' own tests cover the rest.
. "${top_srcdir:-.}/tests/cli/lib.sh"

# replies REQUEST TEXT: the reply holds the text, and the engine goes on.
replies() {
    printf '%s\n{"call": "choose", "arguments": [4, 2]}\n' "$1" >requests
    run 0 serve <requests
    has out "$2"
    tail -n 1 out >last
    is last '{"value": {"hex":"6"}}'
}

replies '{"evaluate": "[x, y, -255/256, inf, true]", "arguments": [0.1, "a"], "names": ["x", "y"]}' \
    '{"value": [{"hex":"1/a"},"a",{"hex":"-ff/100"},{"hex":"inf"},true]}'
replies '{"call": "abs", "arguments": [{"tuple": [{"hex": "-6/4"}]}]}' '[{"hex":"3/2"}]'
replies '{"evaluate": "support(uniform([[0, 1/2], [2^60, 1]]))"}' \
    '[{"tuple":[0,{"hex":"1/2"}]},{"tuple":[{"hex":"1000000000000000"},1]}]'
replies '{"evaluate": "[2/3, inf]", "digits": 3}' '[{"decimal":"0.667"},{"decimal":"inf"}]'
replies '{"show": {"call": "sqrt", "arguments": [2]}, "as": "double"}' '0x1.6a09e667f3bcdp+0'
replies '{"show": {"call": "sqrt", "arguments": [2]}, "as": "expression"}' '"sqrt(2)"'
replies '{"show": {"hex": "1/2"}, "as": "expression"}' '"1/2"'
replies '{"show": {"function": 1}}' '<function>'
replies '{"call": "load", "arguments": [{"file": "P", "text": "0.333333 0.666667\n1 0"}]}' \
    '"notes": ["P: rounded decimals were read as fractions'
echo 'claim "two": 1 == 2' >a.emc
replies '{"folder": "."}
{"load": "a.emc", "claims": true}
{"check": 0, "model": 1, "as": "a.emc"}' '{"passed": false, "report": "FAIL  a.emc:1'

while IFS='|' read -r request message; do
    replies "$request" "$message"
    has out '"status": 2'
done <<'END'
|not JSON
{"call": "sum"|not JSON
[1]|one JSON object
{}|needs one of the keys
{"answer": []}|needs one of the keys
{"cal": "sum"}|no key
{"call": 1}|must be a string
{"call": "a", "call": "b"}|given twice
{"call": "sum(1) + sum"}|is not a name
{"show": null}|null
{"show": {}}|stands for no value
{"show": "\u0000"}|no NUL
{"show": {"hex": "1/0"}}|no fraction
{"show": {"hex": "1 2"}}|no fraction
{"show": {"handle": 7}}|no value has the handle 7
{"show": 1, "as": "roman"}|is shown as
{"show": "a", "as": "double"}|must be a number
{"show": {"file": "f", "base64": "?"}}|base64
{"show": {"file": "f"}}|f is empty
{"evaluate": "1", "model": 1}|no model has
{"evaluate": "1", "model": 1, "arguments": []}|bound when it is loaded
{"evaluate": "1", "arguments": [1]}|needs a name
{"evaluate": "1", "names": ["x"]}|more names than arguments
{"evaluate": "1", "arguments": [1], "names": [1]}|a name must be a string
{"evaluate": "1", "digits": 0}|at least 1
{"evaluate": "f(x=1)", "arguments": [{"function": 1}], "names": ["f"]}|no named arguments
{"evaluate": "load(\"-\")"}|<stdin>
{"folder": "nowhere"}|cannot enter nowhere
{"command": "eval"}|compare or audit
{"command": "compare", "arguments": [1]}|takes a value and a file
{"command": "compare", "arguments": [1, "f", 1], "names": ["rtol"]}|--rtol takes a string
{"command": "compare", "arguments": [1, "f", "1"], "names": ["tol"]}|no option --tol
END

ask='{"call": "dist", "arguments": [[0, 1, 0], {"function": 5}]}'
replies "$ask"'
{"answer": [1, 2]}' '{"apply": 5, "to": [0,1]}'
replies "$ask"'
{"answer": [1]}' '1 values for 2 arguments'
replies "$ask"'
{"answer": [1, null]}' 'null stands for no value'
replies "$ask"'
{"raise": "not today"}' '"error": "not today"'
printf '%s' "$ask" >requests
run 0 serve <requests
has out 'the input ended'

awk 'BEGIN { printf "{\"show\": "; for (i = 0; i < 100000; i++) printf "["; print "" }' >requests
run 0 serve <requests
has out '--max-nesting'

echo '{"evaluate": "sum([sum([i * j % 7 for i in 1..10^6]) for j in 1..10^6])"}' >requests
run 3 serve --timeout 0.1 <requests
has out 'time limit of 0.1 s'
has out '"ended": true}'
