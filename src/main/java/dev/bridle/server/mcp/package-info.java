/** The Model Context Protocol, over standard streams and Streamable HTTP. */
@NullMarked
package dev.bridle.server.mcp;

import org.jspecify.annotations.NullMarked;
