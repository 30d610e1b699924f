# Completion for quench. The subcommands and the flags come from its own --help.
# shellcheck shell=bash disable=SC2207

_quench() {
    local word=${COMP_WORDS[COMP_CWORD]} i choices
    for ((i = 1; i < COMP_CWORD; i++)); do
        if [[ ${COMP_WORDS[i]} == -- ]]; then
            ((i + 1 < COMP_CWORD)) || COMPREPLY=($(compgen -c -- "$word"))
            return
        fi
    done
    if [[ ${COMP_WORDS[COMP_CWORD - 1]} == --cost ]]; then
        choices='time memory output blocks'
    elif [[ $word == -* ]]; then
        choices=$("$1" --help | sed -n 's/^  \(--[a-z-]*\) .*/\1/p')
    elif ((COMP_CWORD == 1)); then
        choices=$("$1" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
    fi
    COMPREPLY=($(compgen -W "${choices:-}" -- "$word"))
}

complete -o default -F _quench quench
