/// Lines that are computed as they are read.
@NullMarked
package dev.bitsieve.input.generate;

import org.jspecify.annotations.NullMarked;
