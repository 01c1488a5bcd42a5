/// Reads the columns of Parquet files as keys and rows, through Hardwood.
@NullMarked
package dev.bitsieve.interop.parquet;

import org.jspecify.annotations.NullMarked;
