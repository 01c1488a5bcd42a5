/// Benchmarks that run bitsieve and its peers on the same work, and compare their answers.
@NullMarked
package dev.bitsieve.bench;

import org.jspecify.annotations.NullMarked;
