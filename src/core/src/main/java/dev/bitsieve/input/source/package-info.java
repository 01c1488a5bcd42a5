/// Opens bytes: files, folders, pipes, compression and archives.
@NullMarked
package dev.bitsieve.input.source;

import org.jspecify.annotations.NullMarked;
