/// Exact set operations on lines, by hash sharding, for inputs of any size within a memory budget.
@NullMarked
package dev.bitsieve.shard;

import org.jspecify.annotations.NullMarked;
