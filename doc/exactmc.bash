# bash completion for exactmc. Commands, options, formats and functions come from its own help.

_exactmc_words() {
    mapfile -t COMPREPLY < <(compgen -W "$1" -- "$2")
}

_exactmc_files() {
    compopt -o filenames 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -o plusdirs -f -X "$1" -- "$2")
}

_exactmc() {
    local program=$1 word=$2 before=$3 command=${COMP_WORDS[1]} help
    COMPREPLY=()
    if ((COMP_CWORD == 1)); then
        help=$("$program" help 2>/dev/null | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')
        _exactmc_words "$help --help --version" "$word"
        return
    fi
    help=$("$program" help "$command" 2>/dev/null) || return
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    if [[ $before == --format ]]; then
        _exactmc_words "$(sed -n '/^  --format/{s/.*FORMAT//;s/,\| or / /g;p;}' <<<"$help")" "$word"
    elif [[ $before == -f || $before == --file ]]; then
        _exactmc_files '!*.emc' "$word"
    elif [[ $word == -* ]]; then
        _exactmc_words "$(sed -n 's/^  \(-., \)\{0,1\}\(--[a-z-]*\).*/\2/p' <<<"$help")" "$word"
    elif [[ $command == help ]]; then
        _exactmc_words "$("$program" help | sed -n -e '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p' \
            -e '/^Exit status/,$s/^  //p' | tr ' ' '\n' | sort -u)" "$word"
    elif [[ $command == check ]]; then
        _exactmc_files '!*.emc' "$word"
    else
        _exactmc_files '' "$word"
    fi
}

complete -F _exactmc exactmc
