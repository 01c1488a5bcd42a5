/// What every long computation shares: progress, stopping, threads, memory and safe files.
@NullMarked
package dev.bitsieve.job;

import org.jspecify.annotations.NullMarked;
