/** The Model Context Protocol, over standard streams and Streamable HTTP. */
@Internal
@NullMarked
package dev.bridle.server.mcp;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
