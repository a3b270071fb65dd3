# Names come from golf, already quoted. They are read line by line, so none is ever expanded.
_golf() {
    local name
    COMPREPLY=()
    while IFS= read -r name; do
        COMPREPLY+=("$name")
    done < <("${COMP_WORDS[0]/#\~/$HOME}" completions bash -- "${COMP_WORDS[@]:0:COMP_CWORD+1}" 2>/dev/null)
    ((${#COMPREPLY[@]})) || _golf_flags "$@"
}

_golf_flags() {
