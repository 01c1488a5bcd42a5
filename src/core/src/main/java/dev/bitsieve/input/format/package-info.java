/// Finds the records of a file, and picks a key from each. [Format] lists the formats.
@NullMarked
package dev.bitsieve.input.format;

import org.jspecify.annotations.NullMarked;
