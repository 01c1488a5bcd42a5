/// The service that reads a saved bitmap as an input. Not exported.
@NullMarked
package dev.bitsieve.bitmap.saved;

import org.jspecify.annotations.NullMarked;
