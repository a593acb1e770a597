/** What subcommands share: the options of a heap, how they print, and how they refuse bad input. */
@NullMarked
package dev.gclab.bench.cli;

import org.jspecify.annotations.NullMarked;
