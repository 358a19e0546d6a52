# Completion for salon. The program itself lists the candidates, one a line with a tab before any description.
# The last line says what else fits: "files", "folders" or "nothing".

function __salon_complete
    set -l current (commandline --current-token --cut-at-cursor)
    set -l typed (string unescape -- "$current")
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l lines ($words[1] --complete $words[2..] "$typed" 2>/dev/null)
    string join -- \n $lines[1..-2]
    switch "$lines[-1]"
        case files
            __fish_complete_path "$current"
        case folders
            __fish_complete_directories "$current"
    end
end

complete --command salon --no-files --arguments '(__salon_complete)'
