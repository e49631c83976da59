#!/bin/bash
# Installs bubblewrap on a CI runner, and lets it make user namespaces where AppArmor forbids that.
set -euo pipefail
as_root=()
((EUID == 0)) || as_root=(sudo)

if ! command -v bwrap >/dev/null; then
  "${as_root[@]}" apt-get update --quiet
  "${as_root[@]}" apt-get install --yes --quiet bubblewrap
fi
if [[ $(cat /proc/sys/kernel/apparmor_restrict_unprivileged_userns 2>/dev/null) == 1 ]]; then
  "${as_root[@]}" sysctl -w kernel.apparmor_restrict_unprivileged_userns=0 ||
    echo "::warning::bubblewrap may not make namespaces here, so tests will run one at a time."
fi
