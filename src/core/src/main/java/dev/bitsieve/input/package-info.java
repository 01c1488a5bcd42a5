/// Where lines and integers come from: files, pipes, columns, arrays and generators.
@NullMarked
package dev.bitsieve.input;

import org.jspecify.annotations.NullMarked;
