/// Putting what a join found in order, and writing it.
@NullMarked
package dev.bitsieve.engine.hash.result;

import org.jspecify.annotations.NullMarked;
