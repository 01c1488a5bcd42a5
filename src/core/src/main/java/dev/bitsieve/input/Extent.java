package dev.bitsieve.input;

import dev.bitsieve.job.Progress.Unit;

/// How much there is to read, in the unit that reading it reports to a job.
///
/// @param amount an estimate, or 0 if it is unknown
public record Extent(long amount, Unit unit) {}
