/// Tablesaw columns as inputs of the three structures.
@NullMarked
package dev.bitsieve.table;

import org.jspecify.annotations.NullMarked;
