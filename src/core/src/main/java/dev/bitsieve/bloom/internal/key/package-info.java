/// How keys reach a filter: as bytes, in batches, and as hashes. Not for outside use.
@NullMarked
package dev.bitsieve.bloom.internal.key;

import org.jspecify.annotations.NullMarked;
