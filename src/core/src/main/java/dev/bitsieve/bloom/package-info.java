/// Filters that may wrongly say yes but never wrongly say no, and the theory of their error rates.
@NullMarked
package dev.bitsieve.bloom;

import org.jspecify.annotations.NullMarked;
