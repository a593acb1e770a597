/** What subcommands share: how they print, refuse bad input, and fit the JVMs that they run in. */
@NullMarked
package dev.gclab.bench.cli;

import org.jspecify.annotations.NullMarked;
