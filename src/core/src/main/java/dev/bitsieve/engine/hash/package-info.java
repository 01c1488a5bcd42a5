/// The engine for keys of any kind: hash sharding and joins. Not exported.
@NullMarked
package dev.bitsieve.engine.hash;

import org.jspecify.annotations.NullMarked;
