/// Bit-level parts that the structures share. Not for use outside bitsieve: they may change at any
/// time.
@NullMarked
package dev.bitsieve.internal;

import org.jspecify.annotations.NullMarked;
