/// Dense sets and counts of unsigned 32-bit values, and set operations on files of them.
@NullMarked
package dev.bitsieve.bitmap;

import org.jspecify.annotations.NullMarked;
