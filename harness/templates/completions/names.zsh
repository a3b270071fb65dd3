_golf() {
    local -a names
    names=(${(f)"$("${words[1]/#\~/$HOME}" completions zsh -- "${(@)words[1,CURRENT]}" 2>/dev/null)"})
    compadd -a names || _golf_flags "$@"
}

_golf_flags() {
