/** Transports. They serve whatever toolset they are handed. */
@Internal
@NullMarked
package dev.bridle.server;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
