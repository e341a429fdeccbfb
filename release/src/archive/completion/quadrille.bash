# Completion for bash, and for zsh: source this file. The words come from the help, so they include a lab's own.
if [ -n "${ZSH_VERSION:-}" ]; then
    autoload -Uz compinit bashcompinit
    whence compdef >/dev/null || compinit
    bashcompinit
fi

# The first word of each entry that quadrille lists when given these arguments.
_quadrille_entries() {
    "${COMP_WORDS[0]/#\~/$HOME}" "$@" 2>/dev/null | sed -n 's/^  \([-a-z][-a-z0-9]*\).*/\1/p'
}

_quadrille() {
    local word=${COMP_WORDS[COMP_CWORD]} entries
    if [ "$COMP_CWORD" -eq 1 ]; then
        entries=$(_quadrille_entries --help)
    elif [[ $word == -* ]]; then
        entries="$(_quadrille_entries "${COMP_WORDS[1]}" --help) --help"
    elif [ "$COMP_CWORD" -eq 2 ] && [ "${COMP_WORDS[1]}" = describe ]; then
        entries=$(_quadrille_entries list)
    else
        return 0
    fi
    COMPREPLY=($(compgen -W "$entries" -- "$word"))
}

# Any other word is a file's name.
complete -o default -F _quadrille quadrille
