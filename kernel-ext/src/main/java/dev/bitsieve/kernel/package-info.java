/// Everything that knows Jupyter: start-up, display, magics, widgets, and mending IJava's traps.
@NullMarked
package dev.bitsieve.kernel;

import org.jspecify.annotations.NullMarked;
