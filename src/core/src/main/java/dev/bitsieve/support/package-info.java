/// What jobs are made of, in any module of bitsieve: shares of work, turns, spill files and mixing.
/// Exported to those modules only.
@NullMarked
package dev.bitsieve.support;

import org.jspecify.annotations.NullMarked;
