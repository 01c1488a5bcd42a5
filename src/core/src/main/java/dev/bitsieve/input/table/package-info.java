/// CSV and its relatives: where the header is, what separates the cells, and which rows are data.
@NullMarked
package dev.bitsieve.input.table;

import org.jspecify.annotations.NullMarked;
