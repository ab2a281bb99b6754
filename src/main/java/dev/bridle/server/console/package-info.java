/** The web console's pages, and what they need of HTTP. */
@Internal
@NullMarked
package dev.bridle.server.console;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
