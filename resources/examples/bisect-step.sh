#!/bin/sh
# Usage: git bisect run sh bisect-step.sh GOOD_COMMAND COMMAND [OPTIONS OF ab...]
good=$1 current=$2
shift 2
commit=$(git rev-parse --short HEAD)
evidence=../evidence/bisect/$commit

# If the command needs a build, put it here, as in: make || exit 125
verdict=$(solverscope ab --baseline-command "$good" --current-command "$current" "$@" \
    --label commit="$commit" --progress none --json --output "$evidence")
case $? in
0) exit 0 ;;
1) echo "$verdict" | grep -q '"verdict": "regression"' && exit 1 ;;
3) ;;
*) exit 128 ;; # The set-up is wrong, so stop the bisection.
esac
exit 125 # The verdict is inconclusive, or the command failed, so skip this commit.
