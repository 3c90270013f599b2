#!/bin/sh
# Usage: sh gate-merge.sh BASELINE_WORKER CURRENT_WORKER
baseline=$1 current=$2

solverscope ab --baseline "$baseline" --current "$current" \
    --cases dense-256,poisson-32 --candidates native --scopes prepared --output evidence/gate
status=$?

if [ "$status" -eq 3 ]; then
    solverscope confirm evidence/gate --baseline "$baseline" --current "$current"
    status=$?
fi
exit "$status"
