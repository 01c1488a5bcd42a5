/// The tables behind the filters: their layouts, and how they are filled. Not for outside use.
@NullMarked
package dev.bitsieve.bloom.internal.table;

import org.jspecify.annotations.NullMarked;
