/// The three problems on Apache Spark. Spark schedules, shuffles and retries; the core works inside
/// each task, on packed blocks.
@NullMarked
package dev.bitsieve.spark;

import org.jspecify.annotations.NullMarked;
