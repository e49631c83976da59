#!/bin/bash
# A cluster of one node in the current folder, on the loopback of a network namespace of its own. It ends when
# its input does. The programs in bin/ reach it.
set -eu

# The first process of a PID namespace ends only when all the others have: no daemon or task writes after that.
if (($$ != 1)); then
  exec unshare --net --pid --fork --kill-child --mount-proc "$0" $$
fi
outside=$1

ip link set lo up
ip address add 127.0.0.2/8 dev lo # with one address, Slurm cannot resolve 127.0.0.1
mkdir state spool bin
export SLURM_CONF=$PWD/slurm.conf

cat >slurm.conf <<END
ClusterName=test
SlurmctldHost=$(uname -n | cut -d. -f1)(127.0.0.1)
SlurmUser=root
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
MaxArraySize=6
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/controller.pid
SlurmdPidFile=$PWD/node.pid
NodeName=node NodeAddr=127.0.0.1 NodeHostname=$(uname -n | cut -d. -f1) CPUs=8
PartitionName=short Nodes=node Default=YES
PartitionName=long Nodes=node
END

for program in sbatch squeue scancel scontrol; do
  printf '#!/bin/bash\nSLURM_CONF=%q exec nsenter --net --target %d %q "$@"\n' \
    "$SLURM_CONF" "$outside" "$(command -v $program)" >bin/$program
  chmod +x bin/$program
done

PATH=$PATH:/usr/sbin
slurmctld -D >controller.log 2>&1 &
slurmd -D -N node >node.log 2>&1 &
until [[ $(sinfo --noheader --partition=short --format=%T 2>/dev/null) == idle ]]; do sleep 0.1; done
touch ready
cat
