/// Arrays of one or two bits a value, and filling them in bulk. Not exported.
@NullMarked
package dev.bitsieve.cells;

import org.jspecify.annotations.NullMarked;
