/// What a result looks like, in terms that any front end can draw.
@NullMarked
package dev.bitsieve.display;

import org.jspecify.annotations.NullMarked;
