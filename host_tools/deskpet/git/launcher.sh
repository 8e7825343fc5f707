# Written by `deskpet hook install`, format 2. The caller sets $d to the common git folder.
# It runs while git waits, so it keeps to the shell's built-in commands where it can.
python=@PYTHON@
@EXPORT@
if [ -n "${DESKPET_PROBE-}" ]; then
    printf %s "$python" >"$DESKPET_PROBE"
    exit
fi

own=${GIT_DIR:-.git}
[ "$own" != . ] || exit # the receiving end of a push
if [ "${2-}" = refs ]; then
    read -r old new ref # only the first: a command that changes many is not at one piece of work
elif [ "${1-}" != 1 ]; then # format 1's line in post-commit or post-merge; 1 is a squash
    old=unknown new=$(git rev-parse HEAD) ref=HEAD
else
    exit
fi
case $new in ref:*) exit ;; *[!0]*) ;; *) exit ;; esac # a switch of branch, or a deletion

# Work from the common folder, which outlives a worktree and keeps its place through a move.
if [ -f "$own/commondir" ]; then own=worktrees/${own##*/}; else own=.; fi
CDPATH='' cd -P "$d" || exit
unset GIT_DIR GIT_COMMON_DIR GIT_INDEX_FILE GIT_WORK_TREE
trap '' HUP INT

tell() {
    exec "$python" -E -P -m deskpet.git.hooked "$1" "$own" "$old" "$new" "$ref" </dev/null
}
in_conflict() {
    [ -f "$own/MERGE_MSG" ] && grep -q '^[^ ]* Conflicts:$' "$own/MERGE_MSG"
}
once_a_command() { # a fetch may change a thousand refs, one at a time
    read -r last <deskpet-pid && [ "$last" = "$PPID" ] && exit
    echo "$PPID" >deskpet-pid
}
await_git() {
    naps=0
    while kill -0 "$PPID" && [ $((naps += 1)) -le 1200 ]; do sleep 0.05; done
}

case $ref in
HEAD | refs/heads/*)
    read -r _ branch <"$own/HEAD" # with reftable, this file names no real branch
    case $branch in "$ref" | refs/heads/.invalid) ;; *) [ "$ref" = HEAD ] || exit ;; esac
    [ "$new" != "$old" ] || exit
    [ -f deskpet-id ] || pwd -P >deskpet-id
    what=moved
    # `git commit` exports the author's date; the steps of a rebase do not, and start no Python.
    [ -n "${GIT_AUTHOR_DATE-}" ] && in_conflict && what=settled
    if [ -d "$own/rebase-merge" ] || [ -d "$own/rebase-apply" ] || [ -f "$own/CHERRY_PICK_HEAD" ]; then
        [ -n "${GIT_AUTHOR_DATE-}" ] || exit
        # The reflog will call this a commit like any other. It is one only in a pause to edit.
        [ -d "$own/rebase-merge" ] && [ $what = moved ] || echo "$new" >>deskpet-copies
    fi
    tell $what &
    ;;
ORIG_HEAD | REBASE_HEAD | CHERRY_PICK_HEAD | REVERT_HEAD)
    [ "$ref" != ORIG_HEAD ] || [ -n "${GIT_REFLOG_ACTION-}" ] || exit # a reset, not a merge
    once_a_command
    { await_git; in_conflict && tell conflict; } &
    ;;
refs/remotes/* | refs/tags/*)
    once_a_command
    { await_git; tell ref; } &
    ;;
esac
