/// Reads and writes the bitmaps and filters of Roaring, Guava and Parquet.
@NullMarked
package dev.bitsieve.interop;

import org.jspecify.annotations.NullMarked;
