/// Measures filters' false positive rates over many settings, beside theory.
@NullMarked
package dev.bitsieve.sweep;

import org.jspecify.annotations.NullMarked;
