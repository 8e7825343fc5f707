_deskpet_report() { command @REPORT@ $$ "$1"; }

_deskpet_after() {
    local code=$? line program
    if [[ -n $_deskpet_started ]]; then
        _deskpet_marked=
        if ((${EPOCHREALTIME/[.,]/} - _deskpet_started >= @SECONDS@ * 1000000)); then
            _deskpet_marked=1
            line=$(HISTTIMEFORMAT='' builtin history 1)
            line=${line#*[0-9][ *] }
            program=${line%% *}
            _deskpet_report "$code" <<<"$line; ${BASH_ALIASES[${program:-.}]-}" || :
        fi
    fi
    _deskpet_started=
    return "$code"
}

if ((BASH_VERSINFO[0] < 5)); then
    echo "deskpet: reporting long commands needs bash 5 or later." >&2
else
    _deskpet_started= _deskpet_marked=
    # PS0 is expanded as each command starts. That leaves the DEBUG trap to whoever has it.
    if [[ ${PS0-} != *_deskpet_* ]]; then
        PS0+='${_deskpet_marked:+$(_deskpet_report clear </dev/null)}'
        PS0+='${PS0:$((_deskpet_started = ${EPOCHREALTIME/[.,]/}, 0)):0}'
        export -n PS0
    fi
    if [[ ${PROMPT_COMMAND[*]-} != *_deskpet_after* ]]; then
        PROMPT_COMMAND="_deskpet_after"$'\n'"${PROMPT_COMMAND-}"
        export -n PROMPT_COMMAND # a shell started from this one has no such function
    fi
fi
