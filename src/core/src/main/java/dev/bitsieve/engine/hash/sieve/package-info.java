/// Screens lines through scratch, by their fingerprints, when no filter of them fits in memory.
@NullMarked
package dev.bitsieve.engine.hash.sieve;

import org.jspecify.annotations.NullMarked;
