#!/bin/bash
# One task of a damat run. It keeps to the processors that Slurm gave it.
export DAMAT_JAVA_OPTIONS="<#noparse>${DAMAT_JAVA_OPTIONS-} -XX:ActiveProcessorCount=${SLURM_CPUS_ON_NODE:-1}</#noparse>"
exec ${damat} slurm-task ${workspace} --run ${run} --task "$SLURM_ARRAY_TASK_ID"
