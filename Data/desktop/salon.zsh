#compdef salon
# Completion for salon. The program itself lists the candidates, one a line with a tab before any description.
# The last line says what else fits: "files", "folders" or "nothing".

local -a lines candidates
local result=1
local -a before=("${(@Q)words[2,CURRENT-1]}")
compset -P 1 '--*=' && before+=("${IPREFIX%=}")
lines=("${(@f)$("${(Q)words[1]}" --complete "${before[@]}" "${(Q)PREFIX}" 2>/dev/null)}")
candidates=("${(@)${(@)${(@)lines[1,-2]//\\/\\\\}//:/\\:}/$'\t'/:}")
_describe salon candidates && result=0
case $lines[-1] in
files) _files && result=0 ;;
folders) _files -/ && result=0 ;;
esac
return result
