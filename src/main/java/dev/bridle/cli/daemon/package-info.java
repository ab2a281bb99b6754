/** How a command finds, starts and calls the server that runs in its data directory. */
@Internal
@NullMarked
package dev.bridle.cli.daemon;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
