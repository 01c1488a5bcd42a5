package dev.bitsieve.cli;

import picocli.CommandLine.Command;

@Command(name = "bloom")
final class BloomCommand {}
