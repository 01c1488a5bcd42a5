/// Drawing one key's way through each kind of filter. Not for outside use.
@NullMarked
package dev.bitsieve.display.internal.lookup;

import org.jspecify.annotations.NullMarked;
