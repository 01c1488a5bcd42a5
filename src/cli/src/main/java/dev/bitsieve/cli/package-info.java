/// The commands. The terminal and the notebook's magics both run them through [Cli].
@NullMarked
package dev.bitsieve.cli;

import org.jspecify.annotations.NullMarked;
