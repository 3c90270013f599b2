#!/bin/sh
# Usage: sh gate-pull-request.sh BASELINE_COMMAND CURRENT_COMMAND [OPTIONS OF ab...]
baseline=$1 current=$2
shift 2

report=$(solverscope ab --baseline-command "$baseline" --current-command "$current" "$@" \
    --label commit="$(git rev-parse --short HEAD)" --output evidence/pull-request --format md)
status=$?
printf '%s\n' "$report" | tee -a "${GITHUB_STEP_SUMMARY:-summary.md}"
exit $status
