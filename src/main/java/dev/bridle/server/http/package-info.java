/** The HTTP server, which puts MCP and REST behind one set of checks. */
@Internal
@NullMarked
package dev.bridle.server.http;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
