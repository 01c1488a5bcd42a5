/// The engine for 32-bit integers: sorting, or bitmaps filled piece by piece. Not exported.
@NullMarked
package dev.bitsieve.engine.dense;

import org.jspecify.annotations.NullMarked;
