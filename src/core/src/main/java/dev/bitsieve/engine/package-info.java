/// What both set engines share: the driver of passes, the tally and kept results. Not exported.
@NullMarked
package dev.bitsieve.engine;

import org.jspecify.annotations.NullMarked;
