/// Takes a source through a format to an engine's sinks, on all threads.
@NullMarked
package dev.bitsieve.input.read;

import org.jspecify.annotations.NullMarked;
