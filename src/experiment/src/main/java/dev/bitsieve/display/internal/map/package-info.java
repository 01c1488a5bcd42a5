/// Drawing a table of bits at any size. Not for outside use.
@NullMarked
package dev.bitsieve.display.internal.map;

import org.jspecify.annotations.NullMarked;
