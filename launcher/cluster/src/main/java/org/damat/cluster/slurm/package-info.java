/**
 * A run as a Slurm job array on a shared file system. Slurm schedules; the tasks speak to damat only through their
 * journals.
 */
@NullMarked
package org.damat.cluster.slurm;

import org.jspecify.annotations.NullMarked;
