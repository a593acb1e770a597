/** The entry point of the {@code gclab} command. Each subcommand has a package of its own. */
@NullMarked
package dev.gclab.bench;

import org.jspecify.annotations.NullMarked;
