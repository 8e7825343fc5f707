# Written by `deskpet hook install`, format 2. The caller sets $d to the common git folder.
# It runs while git waits, so it keeps to the shell's built-in commands where it can.
python=@PYTHON@
@EXPORT@
if [ -n "${DESKPET_PROBE-}" ]; then
    printf %s "$python" >"$DESKPET_PROBE"
    exit
fi

# Work from the common folder, which outlives a worktree and keeps its place through a move.
own=${GIT_DIR:-.git}
[ "$own" != . ] || exit # the receiving end of a push
if [ -f "$own/commondir" ]; then own=worktrees/${own##*/}; else own=.; fi
CDPATH='' cd -P "$d" || exit
unset GIT_DIR GIT_COMMON_DIR GIT_INDEX_FILE GIT_WORK_TREE
trap '' HUP INT

tell() {
    "$python" -E -P -m deskpet.git.hooked "$own" "$@" </dev/null
}
keep_identity() { # not left to Python, which might write into a folder that is being deleted
    [ -f deskpet-id ] || pwd -P >deskpet-id
}
read_head() {
    read -r sha branch <"$own/HEAD" && { [ -z "$branch" ] || read -r sha <"$branch"; } ||
        sha=$(git --git-dir="$own" rev-parse --quiet --verify HEAD) || sha=0
}
in_conflict() {
    [ -f "$own/MERGE_MSG" ] && grep -q '^[^ ]* Conflicts:$' "$own/MERGE_MSG"
}
once_a_command() { # a fetch may change a thousand refs, one at a time
    read -r last <deskpet-pid && [ "$last" = "$PPID" ] && exit
    echo "$PPID" >deskpet-pid
    keep_identity
}
await_git() {
    naps=0
    while kill -0 "$PPID" && [ $((naps += 1)) -le 600 ]; do
        if [ $naps -le 40 ]; then sleep 0.05; else sleep 1; fi
    done
}

# Git clears the signs that this goes by before post-commit.
size_up() {
    what=moved work=new
    # `git commit` exports the author's date. The steps of a rebase do not, and start no Python.
    [ -n "${GIT_AUTHOR_DATE-}" ] && in_conflict && what=settled
    if [ -d "$own/rebase-merge" ] || [ -d "$own/rebase-apply" ] || [ -f "$own/CHERRY_PICK_HEAD" ]; then
        [ -n "${GIT_AUTHOR_DATE-}" ] || what=step
        # The reflog will call this a commit like any other. It is one only in a pause to edit.
        [ -d "$own/rebase-merge" ] && [ $what = moved ] || work=copy
    fi
}
head_moved() { # from $1 to $2
    [ "$what" != step ] && [ "$1" != "$2" ] || exit
    keep_identity
    [ "$work" = new ] || echo "$2" >>deskpet-copies
    tell "$what" "$1" "$2" &
}
look_for_conflict() {
    in_conflict && exit # it is not this command's
    once_a_command
    { await_git; in_conflict && tell conflict; } &
}

ref_changed() {
    read -r old new ref # only the first: a command that changes many is not at one piece of work
    case $new in ref:*) exit ;; *[!0]*) ;; *) exit ;; esac # a switch of branch, or a deletion
    case $ref in
    HEAD | refs/heads/*)
        read -r _ branch <"$own/HEAD" # with reftable, this file names no real branch
        case $branch in "$ref" | refs/heads/.invalid) ;; *) [ "$ref" = HEAD ] || exit ;; esac
        size_up
        head_moved "$old" "$new"
        ;;
    ORIG_HEAD) # before a merge or a reset, and only a merge names its action
        [ -z "${GIT_REFLOG_ACTION-}" ] || look_for_conflict ;;
    REBASE_HEAD | CHERRY_PICK_HEAD | REVERT_HEAD) # as it stops, or in passing
        once_a_command
        { await_git; in_conflict && tell conflict; } &
        ;;
    refs/remotes/*) once_a_command; { await_git; tell tracked "$ref" "$new"; } & ;;
    refs/tags/*) once_a_command; { await_git; tell tagged "$ref" "$new"; } & ;;
    esac
}
pushing() { # to the remote $1
    ref='' tag=''
    while read -r _ sha there _; do
        case $sha in *[!0]*) ;; *) continue ;; esac
        case $there in
        refs/heads/*) [ -n "$ref" ] || ref=refs/remotes/$1/${there#refs/heads/} new=$sha ;;
        refs/tags/*) tag=$there tagged=$sha ;;
        esac
    done
    keep_identity
    {
        await_git
        [ -z "$ref" ] || tell tracked "$ref" "$new"
        [ -z "$tag" ] || tell tag-pushed "$tag" "$tagged"
    } &
}

# Git does not name the event, but its arguments show it. Format 2's line puts "1 2" before them.
case $* in
"1 2 committed") ref_changed ;; # reference-transaction
"1 2 "*_EDITMSG* | "1 2 "*MERGE_MSG*) # prepare-commit-msg
    size_up
    [ $what = step ] || read_head
    echo "$what $work ${sha-}" >"$own/deskpet-next"
    ;;
"1 2") # post-commit
    read -r what work old <"$own/deskpet-next" && [ "$what" != step ] || exit
    read_head
    head_moved "$old" "$sha"
    ;;
"1 2 0" | 0 | "") # post-merge; or format 1's line, there or in post-commit
    size_up
    read_head
    head_moved unknown "$sha"
    ;;
"1 2 1" | 1) ;; # post-merge, after a squash that commits nothing
"1 2 1 0") look_for_conflict ;; # post-index-change, with new files in the worktree
*) pushing "$3" ;; # pre-push
esac
