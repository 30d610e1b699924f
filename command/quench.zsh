#compdef quench
# The subcommands and the flags come from its own --help.

local dashes=${words[(i)--]}
if (( dashes < CURRENT )); then
    shift $dashes words
    (( CURRENT -= dashes ))
    _normal
elif [[ $words[CURRENT-1] == --cost ]]; then
    compadd time memory output
elif [[ $PREFIX == -* ]]; then
    compadd -- $($words[1] --help | sed -n 's/^  \(--[a-z-]*\) .*/\1/p')
elif (( CURRENT == 2 )); then
    compadd $($words[1] --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')
else
    _files
fi
