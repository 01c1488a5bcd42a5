/// How a sweep chooses its settings, keys and effort, and measures. Not for outside use.
@NullMarked
package dev.bitsieve.sweep.internal.trial;

import org.jspecify.annotations.NullMarked;
