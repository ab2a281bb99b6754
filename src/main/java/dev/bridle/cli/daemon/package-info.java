/** How a command finds, starts and calls the server that runs in its data directory. */
@NullMarked
package dev.bridle.cli.daemon;

import org.jspecify.annotations.NullMarked;
