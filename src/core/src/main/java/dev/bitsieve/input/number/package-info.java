/// Integers from text, binary files, arrays and streams.
@NullMarked
package dev.bitsieve.input.number;

import org.jspecify.annotations.NullMarked;
