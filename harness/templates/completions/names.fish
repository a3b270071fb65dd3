
function __golf_names
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    $words[1] completions fish -- (string escape -- $words) "$current" 2>/dev/null
end
complete -c golf -a '(__golf_names)'
complete -c golf -n '__fish_seen_subcommand_from run post' -l case -x -a '(__golf_names)'
