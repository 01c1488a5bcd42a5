/// Cuts a stream into blocks of records, and carries their keys to an engine.
@NullMarked
package dev.bitsieve.input.block;

import org.jspecify.annotations.NullMarked;
