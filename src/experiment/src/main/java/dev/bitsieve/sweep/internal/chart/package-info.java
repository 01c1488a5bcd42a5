/// The charts of a sweep. Not for outside use.
@NullMarked
package dev.bitsieve.sweep.internal.chart;

import org.jspecify.annotations.NullMarked;
