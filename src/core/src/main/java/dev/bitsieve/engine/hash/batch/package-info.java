/// Keys in batches and frames, and the steps that hash, screen and shard them.
@NullMarked
package dev.bitsieve.engine.hash.batch;

import org.jspecify.annotations.NullMarked;
