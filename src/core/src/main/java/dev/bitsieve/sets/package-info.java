/// What set operations on lines and on integers share: the operations, settings, plan and report.
@NullMarked
package dev.bitsieve.sets;

import org.jspecify.annotations.NullMarked;
